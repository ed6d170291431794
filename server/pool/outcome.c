#include "server/pool/outcome.h"

#include "server/pool/budget.h"

/* A job that gave up a worker may have them all again when no job has come for this long. */
enum { QUIET_SECONDS = 10 };

static void end_task(struct pool_worker *worker, double now) {
    struct pool_job *job = worker->job;
    if (job && --job->running == 0) {
        job->spent += now - job->running_since;
        job->waiting_since = now;
    }
    worker->busy = false;
    worker->job = NULL;
    worker->batch = NULL;
}

static enum stage stage_of(enum task_kind kind) {
    if (kind == TASK_ENCODE)
        return STAGE_ENCODE;
    return kind == TASK_DRAW ? STAGE_DRAW : STAGE_PREPARE;
}

void outcome_abandon(struct pool_worker *worker, double now) {
    struct pool_job *job = worker->job;
    if (worker->batch)
        worker->batch->state = worker->task.kind == TASK_ENCODE ? BATCH_DRAWN : BATCH_WANTED;
    if (job)
        job->seconds[stage_of(worker->task.kind)] += now - worker->task_since;
    end_task(worker, now);
}

void outcome_set_back(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                      double now) {
    struct pool_job *job = worker->job;
    struct error err;
    if (!budget_note_refusal(schedule, worker, size, &err))
        pool_job_end(job, &err, now);
    kept_clear_renders(&worker->kept);
    outcome_abandon(worker, now);
    if (worker->task.kind == TASK_ENCODE) {
        *kept_encoder(&worker->kept, job->id) = 0;
        pool_job_rewind(job, now);
    }
}

static void store_plan(struct pool_worker *worker, const struct reply *reply,
                       struct buffer *message, double now) {
    struct pool_job *job = worker->job;
    uint64_t *slot = kept_render(&worker->kept, 0);
    if (slot && !reply->piece_count)
        *slot = job->id;
    job->prepare_seconds = now - worker->task_since;
    if (job->planned || job->over)
        return;
    job->warnings = reply->warnings;
    pool_job_plan(job, &reply->plan, now);
    if (job->planned && reply->piece_count)
        pool_job_store(job, job->batches, reply, message, now);
}

static void store_drawing(struct pool_worker *worker, const struct reply *reply,
                          struct buffer *message, double now) {
    struct pool_job *job = worker->job;
    job->step_seconds = (now - worker->task_since) / reply->piece_count;
    job->step_bytes = reply->pieces.size / reply->piece_count;
    if (worker->task.first == 0 && !job->steps_encoded)
        job->warnings = reply->warnings;
    pool_job_store(job, worker->batch, reply, message, now);
}

static void store_reply(struct pool_worker *worker, const struct reply *reply,
                        struct buffer *message, double now) {
    struct pool_job *job = worker->job;
    double seconds = now - worker->task_since;
    double drawing = CLAMPED(reply->head.draw_seconds, 0, seconds);
    job->seconds[STAGE_DRAW] += drawing;
    job->seconds[stage_of(worker->task.kind)] += seconds - drawing;
    if (reply->head.failed)
        pool_job_end(job, &reply->error, now);
    else if (worker->task.kind == TASK_ENCODE)
        pool_job_store(job, worker->batch, reply, message, now);
    else if (worker->task.kind == TASK_DRAW)
        store_drawing(worker, reply, message, now);
    else
        store_plan(worker, reply, message, now);
}

void outcome_complete(const struct schedule *schedule, struct pool_worker *worker,
                      const struct reply *reply, struct buffer *message, double now) {
    if (reply->head.dropped_others)
        kept_clear_renders(&worker->kept);
    if (worker->job && now - schedule->last_arrival > QUIET_SECONDS)
        worker->job->most_running = 0;
    if (worker->job)
        store_reply(worker, reply, message, now);
    end_task(worker, now);
}
