#include "server/pool/schedule.h"

#include "server/pool/budget.h"

#include <float.h>
#include <math.h>

enum {
    WINDOW_BYTES = 64 << 20,
    WINDOW_TASKS = 4, /* for each worker; keeps the window small when frames are */
    /* A busy worker prepares a job only once that lags by so many times the cost of doing it,
     * which bounds the share of time lost when there are more jobs than workers can keep. */
    PREPARE_HANDICAP = 10,
    PREEMPT_SECONDS = 2,
    STUCK_SECONDS = 3,
};

void schedule_add(struct schedule *schedule, struct pool_job *job, double now) {
    struct pool_job **link = &schedule->jobs;
    while (*link)
        link = &(*link)->next;
    *link = job;
    job->id = ++schedule->last_id;
    job->submitted_at = job->waiting_since = schedule->last_arrival = now;
}

void schedule_remove(struct schedule *schedule, struct pool_job *job) {
    struct pool_job **link = &schedule->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    while (job->batches)
        pool_job_drop_batch(job, job->batches);
}

/* The first batch that is wanted, unless those before it fill the window. */
static struct batch *batch_in_window(const struct budget *budget, const struct pool_job *job) {
    size_t bytes = 0;
    int tasks = 0;
    for (struct batch *batch = job->batches; batch; batch = batch->next) {
        if (batch->state == BATCH_WANTED)
            return tasks == 0 || budget_lets_draw_ahead(budget, job) ? batch : NULL;
        bytes +=
            batch->state == BATCH_DRAWING ? batch->count * job->step_bytes : batch->message.size;
        if (bytes >= WINDOW_BYTES || ++tasks >= WINDOW_TASKS * budget->schedule->worker_count)
            break;
    }
    return NULL;
}

static bool is_ready(const struct budget *budget, const struct pool_job *job) {
    return !job->over &&
           (!job->planned || pool_job_batch_to_encode(job) || batch_in_window(budget, job));
}

static void drop_encoder(struct pool_worker *worker, struct pool_job *job, double now) {
    *kept_encoder(&worker->kept, job->id) = 0;
    pool_job_rewind(job, now);
}

/* Whether the worker has the job's encoder, and nothing is about to feed it. */
static bool has_idle_encoder(const struct budget *budget, const struct pool_worker *worker,
                             const struct pool_job *job) {
    return job->encoder == worker && !job->over && !job->running &&
           (job->starved || !is_ready(budget, job));
}

static struct pool_job *find_idle_encoder(const struct budget *budget,
                                          const struct pool_worker *worker) {
    struct pool_job *job = budget->schedule->jobs;
    while (job && (job == budget->first_starved || !has_idle_encoder(budget, worker, job)))
        job = job->next;
    return job;
}

static bool may_encode(const struct budget *budget, struct pool_worker *worker,
                       const struct pool_job *job) {
    if (job->encoder)
        return job->encoder == worker;
    return kept_encoder(&worker->kept, 0) || find_idle_encoder(budget, worker);
}

static double rank_to_prepare(const struct pool_job *job) {
    if (job->planned)
        return job->running < pool_job_count_steps(job, BATCH_WANTED)
                   ? pool_job_worker_time(job) + PREPARE_HANDICAP * job->prepare_seconds
                   : INFINITY;
    if (job->running == 0)
        return 0;
    /* With nothing else to do, get ready for a sequence that another worker is preparing. */
    return !job->inspect && job->running < job->frames ? DBL_MAX : INFINITY;
}

static struct offer offer_for(const struct budget *budget, struct pool_worker *worker,
                              struct pool_job *job) {
    if (job->over || (job->most_running && job->running >= job->most_running))
        return (struct offer){INFINITY};
    struct batch *batch = pool_job_batch_to_encode(job);
    if (batch && may_encode(budget, worker, job))
        return (struct offer){pool_job_worker_time(job), TASK_ENCODE, batch, job};
    batch = batch_in_window(budget, job);
    if (job->planned && !batch)
        return (struct offer){INFINITY};
    if (kept_render(&worker->kept, job->id))
        return (struct offer){pool_job_worker_time(job), TASK_DRAW, batch, job};
    return (struct offer){rank_to_prepare(job), job->inspect ? TASK_INSPECT : TASK_PREPARE, NULL,
                          job};
}

static struct pool_job *find_live_job(const struct schedule *schedule, uint64_t id) {
    struct pool_job *job = schedule->jobs;
    while (job && job->id != id)
        job = job->next;
    return job && !job->over ? job : NULL;
}

static bool forget_ended_jobs(const struct schedule *schedule, uint64_t *slots, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        if (slots[i] && !find_live_job(schedule, slots[i])) {
            slots[i] = 0;
            any = true;
        }
    }
    return any;
}

/* Frees a slot for a render, if need be that of the job whose turn is farthest off. */
static void make_room(const struct budget *budget, struct pool_worker *worker) {
    uint64_t *farthest = NULL, *slots = worker->kept.renders;
    double highest = -1;
    for (uint64_t *id = slots; id < slots + WORKER_RENDERS; id++) {
        struct pool_job *job = find_live_job(budget->schedule, *id);
        if (!job)
            return;
        double rank = offer_for(budget, worker, job).rank;
        if (rank > highest) {
            highest = rank;
            farthest = id;
        }
    }
    if (farthest)
        *farthest = 0;
}

/* Tasks shrink towards a job's end, so that all workers finish together. */
static int task_steps(const struct schedule *schedule, const struct pool_job *job) {
    if (!job->step_bytes)
        return 1;
    double share = ceil(pool_job_count_steps(job, BATCH_WANTED) / (2.0 * schedule->worker_count));
    double fitting = fmin(TASK_SECONDS / job->step_seconds, TASK_BYTES / (double)job->step_bytes);
    return (int)fmax(1, fmin(share, fitting));
}

static void give_encoder(const struct budget *budget, struct pool_worker *worker,
                         struct pool_job *job, double now) {
    if (!kept_encoder(&worker->kept, 0))
        drop_encoder(worker, find_idle_encoder(budget, worker), now);
    *kept_encoder(&worker->kept, 0) = job->id;
    job->encoder = worker;
}

static void begin_task(const struct budget *budget, struct pool_worker *worker, struct offer offer,
                       double now) {
    struct pool_job *job = worker->job = offer.job;
    struct batch *batch = worker->batch = offer.batch;
    worker->task = (struct task){offer.kind, .job = job->id};
    budget_begin_task(budget, worker, &offer);
    if (offer.kind == TASK_DRAW) {
        /* Without memory to split it, the worker still stops when it has drawn enough. */
        pool_job_split_batch(batch, task_steps(budget->schedule, job));
        batch->state = BATCH_DRAWING;
    } else if (offer.kind == TASK_ENCODE) {
        if (!job->encoder)
            give_encoder(budget, worker, job, now);
        batch->state = BATCH_ENCODING;
    } else {
        make_room(budget, worker);
    }
    if (batch) {
        worker->task.first = batch->first;
        worker->task.count = batch->count;
    }
    if (!job->started)
        job->seconds[STAGE_QUEUE] = now - job->submitted_at;
    job->started = true;
    if (job->running++ == 0)
        job->running_since = now;
}

/* A job that was refused memory starts in an empty worker, so that a second refusal tells whether
 * it could ever fit. But it does not push out another such job, or they would only take turns. */
static bool must_trim(const struct budget *budget, struct pool_worker *worker,
                      const struct offer *offer) {
    if (!offer->job->need || !offer_is_a_beginning(offer) || worker->trimmed)
        return false;
    for (const struct pool_job *job = budget->schedule->jobs; job; job = job->next)
        if (job != offer->job && job->need && kept_render(&worker->kept, job->id) &&
            is_ready(budget, job))
            return false;
    return true;
}

static struct offer best_offer(struct budget *budget, struct pool_worker *worker, double now) {
    struct offer best = {INFINITY};
    for (struct pool_job *job = budget->schedule->jobs; job; job = job->next) {
        struct offer offer = offer_for(budget, worker, job);
        if (!offer.job || offer.rank >= best.rank)
            continue;
        offer.trims_first = must_trim(budget, worker, &offer);
        if (budget_allows(budget, worker, &offer, now))
            best = offer;
    }
    return best;
}

/* An idle worker gives back what it holds for a job that waits for memory. Encoders would have to
 * start again, so they go only when nothing else is left to free any. */
static bool gives_back(const struct budget *budget, struct pool_worker *worker, double now) {
    if (!budget->first_starved)
        return false;
    if (!worker->trimmed)
        return true;
    for (int i = 0; i < budget->schedule->worker_count; i++)
        if (budget->schedule->workers[i].busy || !budget->schedule->workers[i].trimmed)
            return false;
    struct pool_job *job = find_idle_encoder(budget, worker);
    if (job)
        drop_encoder(worker, job, now);
    return job != NULL;
}

/* A step cannot be interrupted, so where there are several workers, one stays free for a job. */
static bool may_warm_up(const struct budget *budget, const struct pool_worker *worker, double now) {
    const struct schedule *schedule = budget->schedule;
    if (schedule_is_warm(schedule, worker) || schedule->jobs || now < schedule->warm_up_after ||
        budget->claimed > schedule->memory / 2)
        return false;
    int free_count = 0;
    for (int i = 0; i < schedule->worker_count; i++)
        free_count += schedule->workers[i].is_up && !schedule->workers[i].busy;
    return free_count >= LESSER(schedule->worker_count, 2);
}

bool schedule_assign(struct schedule *schedule, struct pool_worker *worker, double now) {
    struct kept_jobs *kept = &worker->kept;
    bool has_to_forget = forget_ended_jobs(schedule, kept->renders, WORKER_RENDERS);
    has_to_forget |= forget_ended_jobs(schedule, kept->encoders, WORKER_ENCODERS);
    struct budget budget = budget_survey(schedule);
    struct offer best = best_offer(&budget, worker, now);
    if (best.job && !best.trims_first)
        begin_task(&budget, worker, best, now);
    else if (best.job || gives_back(&budget, worker, now))
        worker->task = (struct task){TASK_FORGET, .trim = true};
    else if (has_to_forget)
        worker->task = (struct task){TASK_FORGET};
    else if (may_warm_up(&budget, worker, now))
        worker->task = (struct task){TASK_WARM_UP, worker->warm_up_step++};
    else
        return false;
    if (worker->task.trim)
        kept_clear_renders(kept);
    worker->task.keep = *kept;
    worker->task_since = now;
    worker->busy = true;
    return true;
}

bool schedule_preempt(const struct schedule *schedule, struct pool_worker *worker, double now) {
    if (!worker->job || worker->job->running < 2 || worker->task.kind == TASK_ENCODE ||
        now - worker->task_since < PREEMPT_SECONDS)
        return false;
    struct budget budget = budget_survey(schedule);
    for (const struct pool_job *job = schedule->jobs; job; job = job->next) {
        bool waits_for_encoder = job->encoder && pool_job_batch_to_encode(job);
        if (!job->running && !job->starved && !waits_for_encoder && is_ready(&budget, job) &&
            now - job->waiting_since >= PREEMPT_SECONDS) {
            worker->job->most_running = worker->job->running - 1;
            return true;
        }
    }
    return false;
}

bool schedule_move_encoders(const struct schedule *schedule, struct pool_worker *worker,
                            double now) {
    double overdue = now - worker->task_since - PREEMPT_SECONDS;
    bool any = false;
    if (overdue < 0 || schedule->worker_count == 1)
        return false;
    for (struct pool_job *job = schedule->jobs; job; job = job->next) {
        /* Starting again costs what the job has had so far, so it waits that much longer. */
        if (job->encoder == worker && job != worker->job && !job->over &&
            pool_job_batch_to_encode(job) && overdue > pool_job_worker_time(job)) {
            drop_encoder(worker, job, now);
            any = true;
        }
    }
    return any;
}

void schedule_lose_worker(const struct schedule *schedule, struct pool_worker *worker, double now) {
    for (struct pool_job *job = schedule->jobs; job; job = job->next)
        if (job->encoder == worker)
            pool_job_rewind(job, now);
    worker->kept = (struct kept_jobs){0};
    worker->is_up = false;
    worker->warm_up_step = 0;
}

bool schedule_is_stuck(const struct schedule *schedule, double now) {
    for (int i = 0; i < schedule->worker_count; i++) {
        const struct pool_worker *worker = &schedule->workers[i];
        /* A job with several workers gives one up. */
        if (!worker->job || worker->job->running > 1 || now - worker->task_since < STUCK_SECONDS)
            return false;
    }
    return true;
}

struct load schedule_load(const struct schedule *schedule) {
    struct budget budget = budget_survey(schedule);
    struct load load = {.unsent_bytes = budget.unsent, .claimed_bytes = budget.claimed};
    for (const struct pool_job *job = schedule->jobs; job; job = job->next) {
        load.running += job->running && !job->over;
        load.waiting += !job->running && is_ready(&budget, job);
    }
    return load;
}
