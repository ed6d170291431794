/* Which worker does what next. This is bookkeeping alone: it has no thread, lock, clock or I/O.
 *
 * A free worker serves the ready job that has had the least worker time. A job is ready while its
 * unsent frames fit a window. So one sequence uses every worker, a still overtakes a long job, and
 * a stalled reader holds no worker. */
#pragma once

#include "server/pool/pool_job.h"

/* A worker, as the schedule knows it. */
struct pool_worker {
    struct kept_jobs kept;
    bool busy;
    struct task task;
    struct pool_job *job; /* NULL for TASK_FORGET and TASK_WARM_UP */
    struct batch *batch;
    double task_since;
    bool is_up;
    int warm_up_step; /* the next */

    /* For the budget. */
    size_t size;    /* as measured after its last task */
    size_t granted; /* the size that it may reach */
    size_t least;   /* what it was granted when it last held nothing that it could give back */
    bool trimmed;   /* that is now */
};

struct schedule {
    struct pool_job *jobs; /* oldest first */
    struct pool_worker *workers;
    int worker_count;
    uint64_t last_id;
    double last_arrival;
    double warm_up_after;
    int warm_up_steps;

    /* For the budget. */
    size_t memory;       /* for workers, requests and frames together */
    size_t frame_memory; /* of that, for frames and encoders */
    size_t upload_bytes; /* of requests that are not jobs yet */
};

/* What a worker could do for a job. It takes the lowest rank, and never INFINITY. */
struct offer {
    double rank;
    enum task_kind kind;
    struct batch *batch;
    struct pool_job *job;
    bool trims_first; /* the worker must give back what it holds beforehand */
};

/* Whether the task makes something that stays in the worker. */
static inline bool offer_is_a_beginning(const struct offer *offer) {
    return offer->kind == TASK_ENCODE ? !offer->job->encoder : offer->kind != TASK_DRAW;
}

/* Borrows the job until schedule_remove(), which frees its batches. */
void schedule_add(struct schedule *schedule, struct pool_job *job, double now);
void schedule_remove(struct schedule *schedule, struct pool_job *job);

/* Workers warm up this long after the start, or after the last job. A client that pauses between
 * jobs should not find a worker taken. */
#define WARM_UP_START_SECONDS 0.2
#define WARM_UP_QUIET_SECONDS 3.0

static inline bool schedule_is_warm(const struct schedule *schedule,
                                    const struct pool_worker *worker) {
    return worker->warm_up_step >= schedule->warm_up_steps;
}

/* Gives a free worker its next task, if there is one. */
bool schedule_assign(struct schedule *schedule, struct pool_worker *worker, double now);

/* Whether the worker's task has kept another job waiting for long, though its own job has another
 * worker. Only killing the worker can end it, but else one job of endless frames would hold all.
 * If so, the job is kept from taking the worker that replaces this one. */
bool schedule_preempt(const struct schedule *schedule, struct pool_worker *worker, double now);

/* Frees jobs whose encoders wait behind the worker's long task to start new ones elsewhere.
 * True if there were any. */
bool schedule_move_encoders(const struct schedule *schedule, struct pool_worker *worker,
                            double now);

/* The worker is gone, with all that it kept. Its task has been ended. */
void schedule_lose_worker(const struct schedule *schedule, struct pool_worker *worker, double now);

/* Whether every worker has been on one task for so long that no job can count on starting. */
bool schedule_is_stuck(const struct schedule *schedule, double now);

struct load {
    int running, waiting; /* jobs; one that waits only for its reader is neither */
    size_t unsent_bytes, claimed_bytes;
};

struct load schedule_load(const struct schedule *schedule);
