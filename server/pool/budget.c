#include "server/pool/budget.h"

enum {
    HEADROOM = 48 << 20,
    SMALL_FRAMES = 32 << 20, /* a job that needs no more may use the last quarter of the share */
    MOST_SETBACKS = 20,
    MIB = 1 << 20,
};

static size_t minus(size_t from, size_t amount) {
    return from - LESSER(from, amount);
}

/* A job whose reply may have begun comes before others; else the older does. */
static bool comes_before(const struct pool_job *job, const struct pool_job *other) {
    return job->admitted != other->admitted ? job->admitted : job->id < other->id;
}

static void note_starved(struct budget *budget, const struct pool_job *job) {
    if (job->starved && job->lack && !job->over && !job->running &&
        (!budget->first_starved || comes_before(job, budget->first_starved)))
        budget->first_starved = job;
}

struct budget budget_survey(const struct schedule *schedule) {
    struct budget budget = {schedule, .claimed = schedule->upload_bytes};
    for (int i = 0; i < schedule->worker_count; i++)
        budget.claimed += schedule->workers[i].granted;
    for (const struct pool_job *job = schedule->jobs; job; job = job->next) {
        budget.unsent += pool_job_unsent_bytes(job);
        budget.claimed += job->request_bytes;
        budget.frames += pool_job_count_steps(job, BATCH_DRAWING) * job->step_bytes;
        if (job->admitted && !job->over)
            budget.frames += output_encoder_size(&job->plan);
        note_starved(&budget, job);
    }
    budget.claimed += budget.unsent;
    budget.frames += budget.unsent;
    return budget;
}

/* What is free once `returned` bytes are back, less what a job before this one waits for. */
static size_t free_for(const struct budget *budget, const struct pool_job *job, size_t returned) {
    const struct pool_job *starved = budget->first_starved;
    size_t left = minus(budget->schedule->memory + returned, budget->claimed);
    bool yields = job && !job->admitted && starved && comes_before(starved, job);
    return yields ? minus(left, starved->lack) : left;
}

/* The size that the worker could reach if the job were alone on the server. */
static size_t largest_size(const struct schedule *schedule, const struct pool_worker *worker,
                           const struct pool_job *job) {
    size_t others = job->request_bytes + job->out_bytes;
    for (int i = 0; i < schedule->worker_count; i++)
        others += &schedule->workers[i] == worker ? 0 : schedule->workers[i].least;
    return minus(schedule->memory, others);
}

bool budget_lets_draw_ahead(const struct budget *budget, const struct pool_job *job) {
    return budget->frames + job->step_bytes <= budget->schedule->frame_memory / 4 * 3;
}

/* One that is too large for the share goes when that is nearly empty. */
static bool admits(const struct budget *budget, const struct pool_job *job) {
    size_t share = budget->schedule->frame_memory, in_daemon = 2 * output_piece_limit(&job->plan);
    size_t bytes = in_daemon + output_encoder_size(&job->plan);
    if (bytes <= SMALL_FRAMES && budget->frames + bytes <= share)
        return true;
    if (budget->first_starved && comes_before(budget->first_starved, job))
        return false;
    return budget->frames <= share / 8 || budget->frames + bytes <= share / 4 * 3;
}

/* What is known before the task: what it is sent, and what an earlier try came to. */
static size_t size_for_task(const struct schedule *schedule, const struct pool_worker *worker,
                            const struct offer *offer) {
    const struct pool_job *job = offer->job;
    size_t size = offer->trims_first ? 0 : worker->size;
    size_t of_others = job->encoder == worker ? 0 : minus(size, worker->least);
    if (offer->kind == TASK_ENCODE)
        size += offer->batch->pieces.size + (job->encoder ? 0 : output_encoder_size(&job->plan));
    else if (offer->kind != TASK_DRAW)
        size += 2 * job->request_bytes;
    /* Short of the very most, or the requests of jobs that wait would keep it from starting. */
    size_t largest = minus(largest_size(schedule, worker, job) / 16 * 15,
                           pool_job_unsent_bytes(job) - job->out_bytes);
    bool has_need = job->need && offer_is_a_beginning(offer);
    return has_need ? of_others + LESSER(job->need, largest) : LESSER(size, largest);
}

bool budget_allows(struct budget *budget, const struct pool_worker *worker,
                   const struct offer *offer, double now) {
    struct pool_job *job = offer->job;
    bool has_share = !job->planned || job->admitted || admits(budget, job);
    size_t spare = offer->trims_first ? minus(worker->granted, worker->least) : 0;
    size_t lack = minus(size_for_task(budget->schedule, worker, offer), worker->granted - spare);
    /* The reader's buffer is taken with no worker's asking. */
    if (job->planned && !job->admitted)
        lack += minus(output_expanded_size(&job->plan), SMALL_FRAMES);
    if (has_share && lack <= free_for(budget, job, spare))
        return true;
    if (!job->running) {
        job->starved_at = job->starved ? job->starved_at : now;
        job->starved = true;
        job->lack = has_share ? lack : 0;
        note_starved(budget, job);
    }
    return false;
}

void budget_begin_task(const struct budget *budget, struct pool_worker *worker,
                       const struct offer *offer) {
    struct pool_job *job = offer->job;
    worker->granted = GREATER(worker->granted, size_for_task(budget->schedule, worker, offer));
    job->starved = false;
    if (job->planned && !job->admitted) {
        job->admitted = true;
        job->out_bytes = output_expanded_size(&job->plan);
    }
}

/* With headroom, as far as there is room for that. */
static size_t grant_for(size_t size, size_t most) {
    return CLAMPED(most, size, size + HEADROOM);
}

bool budget_grant(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                  bool has_grown) {
    struct budget budget = budget_survey(schedule);
    size_t most = worker->granted + free_for(&budget, has_grown ? NULL : worker->job, 0);
    if (size > most)
        return false;
    worker->granted = GREATER(worker->granted, grant_for(size, most));
    return true;
}

bool budget_note_refusal(const struct schedule *schedule, const struct pool_worker *worker,
                         size_t size, struct error *err) {
    struct pool_job *job = worker->job;
    size_t largest = largest_size(schedule, worker, job);
    bool is_alone = job->need && !kept_other_render(&worker->kept, job->id) &&
                    !kept_other_encoder(&worker->kept, job->id);
    size_t own = is_alone ? size : minus(size, minus(worker->size, worker->least));
    if (own > largest)
        return fail(err, ERR_LIMIT,
                    "the job needs at least %zu MiB of memory, and this server can give one job "
                    "%zu; make its frames, textures or meshes smaller, or turn antialias off",
                    own / MIB + 1, largest / MIB);
    /* What was refused is seldom the last that the job needs. */
    job->need = GREATER(job->need, own + own / 8);
    return ++job->setbacks < MOST_SETBACKS ||
           fail(err, ERR_BUSY, "the server is short of memory; try again shortly");
}

void budget_measure(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                    bool trimmed) {
    struct budget budget = budget_survey(schedule);
    worker->size = size;
    worker->granted = grant_for(size, worker->granted + free_for(&budget, NULL, 0));
    worker->trimmed = trimmed;
    if (trimmed && !kept_other_encoder(&worker->kept, 0))
        worker->least = size + HEADROOM;
}

bool budget_add_upload(struct schedule *schedule, size_t bytes, struct error *err) {
    struct budget budget = budget_survey(schedule);
    if (bytes > largest_size(schedule, NULL, &(struct pool_job){0}))
        return fail(err, ERR_BODY_TOO_LARGE,
                    "the body is too large to read in this server's memory; send smaller files");
    if (bytes > free_for(&budget, NULL, 0))
        return fail(err, ERR_BUSY, "the server is short of memory for uploads; try again shortly");
    schedule->upload_bytes += bytes;
    return true;
}
