/* The inside of the pool: what pool.c and the supervising threads share. */
#pragma once

#include "server/pool/child.h"
#include "server/pool/pool.h"

#include <pthread.h>

enum worker_state { WORKER_STARTING, WORKER_UP, WORKER_BROKEN };

struct supervisor {
    struct pool *pool;
    pthread_t thread;
    int wake_fd;

    /* Under the pool's lock. */
    enum worker_state state;
    struct greeting greeting;   /* of the latest start, with the error if that failed */
    struct pool_worker *worker; /* in the schedule */

    /* For its own thread alone. */
    struct child child;
    int64_t jobs_prepared;
    size_t first_size;
    bool is_bloated;              /* trimming did not bring it near that size */
    struct child_memory at_start; /* of its task */
    double watched_at;
    size_t refused_size; /* what it could not grow to during its task, or 0 */
};

struct pool {
    const struct options *options;
    struct greeting greeting;
    pthread_mutex_t lock;
    pthread_cond_t worker_started;
    struct schedule schedule;
    struct error aborted; /* ERR_NONE until pool_abort() */
    bool stopping;
    int supervisor_count;
    struct supervisor supervisors[];
};

/* A thread's function: keeps one worker alive and at work until the pool is stopping. */
void *supervisor_run(void *supervisor);

/* With the lock held, after any change to `job` (or NULL) or to a worker: wakes those who wait for
 * the job, frees it if it is closed and idle, and hands out tasks. */
void pool_settle(struct pool *pool, struct pool_job *job);

/* With the lock held. */
int pool_count_workers(const struct pool *pool, enum worker_state state);
bool pool_is_broken(const struct pool *pool);
void pool_fail_jobs(struct pool *pool, const struct error *why);
