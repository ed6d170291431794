/* Which worker does what next. This is bookkeeping alone: it has no thread, lock, clock or I/O.
 *
 * A free worker serves the ready job that has had the least worker time. A job is ready while its
 * unsent frames fit a window. So one sequence uses every worker, a still overtakes a long job, and
 * a stalled reader holds no worker. */
#pragma once

#include "server/metrics.h"
#include "server/pool/message.h"

/* Steps in a row that are at the same point. A job's batches cover all its unsent steps. */
struct batch {
    struct batch *next;
    enum { BATCH_WANTED, BATCH_DRAWING, BATCH_DRAWN } state;
    int first, count;
    struct buffer message; /* once drawn, the reply that holds... */
    struct bytes pieces;   /* ...these, for message_take_piece() */
};

struct pool_job {
    struct pool_job *next;
    uint64_t id;
    struct request request;
    bool inspect; /* it wants one piece of JSON, not frames */
    int frames;   /* as far as the daemon can tell before the plan; 0 if it cannot */

    bool planned;
    struct output_plan plan;
    struct warnings warnings;
    struct batch *batches;

    bool started;
    bool over;          /* it needs no more work: all is drawn, or it failed or was cancelled */
    struct error error; /* why it failed */
    int running;        /* tasks */
    double submitted_at, running_since, over_at;
    double spent; /* against the deadline, before running_since */
    double seconds[STAGE_COUNT];
    double prepare_seconds, step_seconds; /* as last measured; 0 before that */
    size_t step_bytes;

    /* For the pool. */
    int wake_fd;
    int lost_tasks;
    bool closed;
};

/* A worker's place in the schedule. */
struct seat {
    uint64_t kept[WORKER_RENDERS]; /* the jobs that it has prepared; 0 in a free slot */
    bool busy;
    struct task task;
    struct pool_job *job; /* NULL for TASK_FORGET */
    struct batch *batch;
    double task_since;
};

struct schedule {
    struct pool_job *jobs; /* oldest first */
    int workers;
    uint64_t last_id;
};

/* Borrows the job until schedule_remove(), which frees its batches. */
void schedule_add(struct schedule *schedule, struct pool_job *job, double now);
void schedule_remove(struct schedule *schedule, struct pool_job *job);

/* Gives a free seat its next task, if there is one. */
bool schedule_assign(struct schedule *schedule, struct seat *seat, double now);

/* Whether the seat's task has kept a new job waiting for long, though its own job has another
 * worker. Only killing the worker can end it, but else one job of endless frames would hold all. */
bool schedule_should_preempt(const struct schedule *schedule, const struct seat *seat, double now);

/* Ends the seat's task with a checked reply. Takes `message` if it holds pieces that are wanted. */
void schedule_complete(struct seat *seat, const struct reply *reply, struct buffer *message,
                       double now);

/* Ends the seat's task with no result, so that it is wanted again. */
void schedule_abandon(struct seat *seat, double now);

/* The job gets no more tasks. Does nothing to one that is over already. `why` may be NULL. */
void schedule_end(struct pool_job *job, const struct error *why, double now);

/* Unlinks the job's next batch, if that is drawn. */
struct batch *schedule_take(struct pool_job *job);
void batch_destroy(struct batch *batch);

struct load {
    int running, waiting; /* jobs; one that waits only for its reader is neither */
    size_t unsent_bytes;
};

struct load schedule_load(const struct schedule *schedule);
