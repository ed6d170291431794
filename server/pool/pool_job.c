#include "server/pool/pool_job.h"

#include <stdlib.h>

void pool_job_end(struct pool_job *job, const struct error *why, double now) {
    if (job->over)
        return;
    job->over = true;
    job->over_at = now;
    if (why)
        job->error = *why;
}

static void end_for_memory(struct pool_job *job, double now) {
    struct error err;
    (void)fail_memory(&err);
    pool_job_end(job, &err, now);
}

static bool insert_wanted(struct batch **link, int first, int count) {
    struct batch *batch = malloc(sizeof *batch);
    if (!batch)
        return false;
    *batch = (struct batch){*link, BATCH_WANTED, first, count};
    *link = batch;
    return true;
}

void pool_job_plan(struct pool_job *job, const struct output_plan *plan, double now) {
    job->plan = *plan;
    job->planned = insert_wanted(&job->batches, 0, job->inspect ? 1 : output_step_count(plan));
    if (!job->planned)
        end_for_memory(job, now);
}

double pool_job_worker_time(const struct pool_job *job) {
    return job->seconds[STAGE_PREPARE] + job->seconds[STAGE_DRAW] + job->seconds[STAGE_ENCODE];
}

int pool_job_count_steps(const struct pool_job *job, enum batch_state state) {
    int steps = 0;
    for (const struct batch *batch = job->batches; batch; batch = batch->next)
        steps += batch->state == state ? batch->count : 0;
    return steps;
}

size_t pool_job_unsent_bytes(const struct pool_job *job) {
    size_t bytes = job->out_bytes;
    for (const struct batch *batch = job->batches; batch; batch = batch->next)
        bytes += batch->message.size;
    return bytes;
}

static struct batch *first_unfinished(const struct pool_job *job) {
    struct batch *batch = job->batches;
    while (batch && batch->state == BATCH_DONE)
        batch = batch->next;
    return batch;
}

struct batch *pool_job_batch_to_encode(const struct pool_job *job) {
    struct batch *batch = first_unfinished(job);
    return batch && batch->state == BATCH_DRAWN ? batch : NULL;
}

struct batch *pool_job_batch_to_send(const struct pool_job *job) {
    return job->batches && job->batches->state == BATCH_DONE ? job->batches : NULL;
}

bool pool_job_split_batch(struct batch *batch, int count) {
    if (count >= batch->count)
        return true;
    if (!insert_wanted(&batch->next, batch->first + count, batch->count - count))
        return false;
    batch->count = count;
    return true;
}

void pool_job_drop_batch(struct pool_job *job, struct batch *batch) {
    struct batch **link = &job->batches;
    while (*link != batch)
        link = &(*link)->next;
    *link = batch->next;
    buffer_release(&batch->message);
    free(batch);
}

void pool_job_store(struct pool_job *job, struct batch *batch, const struct reply *reply,
                    struct buffer *message, double now) {
    bool is_encoded = batch->state == BATCH_ENCODING;
    if (is_encoded) {
        job->steps_fed += batch->count;
        if (job->steps_fed <= job->steps_encoded) {
            pool_job_drop_batch(job, batch);
            return;
        }
        job->steps_encoded = job->steps_fed;
    } else if (!pool_job_split_batch(batch, reply->piece_count)) {
        end_for_memory(job, now);
        return;
    }
    buffer_release(&batch->message);
    batch->message = *message;
    batch->pieces = reply->pieces;
    *message = (struct buffer){0};
    batch->state = !is_encoded && output_compresses(&job->plan) ? BATCH_DRAWN : BATCH_DONE;
    if (batch->state == BATCH_DONE) {
        size_t out_bytes = GREATER(batch->pieces.size, output_expanded_size(&job->plan));
        job->out_bytes = GREATER(job->out_bytes, out_bytes);
    }
    if (!first_unfinished(job))
        pool_job_end(job, NULL, now);
}

void pool_job_rewind(struct pool_job *job, double now) {
    struct batch **link = &job->batches;
    while (*link && (*link)->state == BATCH_DONE)
        link = &(*link)->next;
    if (job->steps_fed && !job->over && !insert_wanted(link, 0, job->steps_fed))
        end_for_memory(job, now);
    job->steps_fed = 0;
    job->encoder = NULL;
}
