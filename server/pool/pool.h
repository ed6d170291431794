/* The workers, each with a thread that supervises it, and the jobs that they share.
 * Any thread may call, but only one at a time for the same job. */
#pragma once

#include "server/options.h"
#include "server/pool/schedule.h"

/* Returns once every worker is ready. Borrows `options`. On failure: NULL, with `err` filled. */
struct pool *pool_create(const struct options *options, struct error *err);

/* Close every job first. Leaves no process behind. */
void pool_destroy(struct pool *pool);

/* What the first worker said of itself. */
const struct greeting *pool_greeting(const struct pool *pool);

struct pool_status {
    struct load load;
    int workers_up, workers_busy;
    bool broken; /* no worker can be started */
    bool stuck;  /* every worker has long been on one frame */
};

struct pool_status pool_status(struct pool *pool);

/* Whether pool_submit() would take a job now. */
bool pool_has_room(struct pool *pool, struct error *err);

/* Fails every job, and those submitted later. */
void pool_abort(struct pool *pool, const struct error *why);

/* Counts the memory of a request against the budget while it is read, if there is room. */
bool pool_claim_upload(struct pool *pool, size_t bytes, struct error *err);
void pool_return_upload(struct pool *pool, size_t bytes);

/* Takes over the request, unless it refuses the job. For `inspect` and `frames`, see struct
 * pool_job. Of the result, read only the plan, the warnings and the files' digest, and only after a
 * first batch. */
struct pool_job *pool_submit(struct pool *pool, struct request *request, bool inspect, int frames,
                             struct error *err);

/* Waits for the job's next batch; it stays until pool_drop_batch(). NULL if the job has failed,
 * or, with ERR_NONE, if the other end of the socket `client` (-1 for none) has gone. */
const struct batch *pool_next_batch(struct pool *pool, struct pool_job *job, int client,
                                    struct error *err);
void pool_drop_batch(struct pool *pool, struct pool_job *job);

/* Cancels what is left of the job and frees it, after adding its times to `seconds`. */
void pool_close(struct pool *pool, struct pool_job *job, double seconds[STAGE_COUNT]);
