/* A job in the pool, and how far each of its steps has come. Bookkeeping alone. */
#pragma once

#include "server/folder_digest.h"
#include "server/metrics.h"
#include "server/pool/message.h"

/* Only a format that a worker encodes passes through DRAWN and ENCODING. */
enum batch_state { BATCH_WANTED, BATCH_DRAWING, BATCH_DRAWN, BATCH_ENCODING, BATCH_DONE };

/* Steps in a row that are at the same point. A job's batches cover all its unsent steps. */
struct batch {
    struct batch *next;
    enum batch_state state;
    int first, count;
    struct buffer message; /* once drawn, the reply that holds... */
    struct bytes pieces;   /* ...these, for message_take_piece() */
};

struct pool_job {
    struct pool_job *next;
    uint64_t id;
    struct request request;
    size_t request_bytes;
    bool inspect; /* it wants one piece of JSON, not frames */
    int frames;   /* as far as the daemon can tell before the plan; 0 if it cannot */

    bool planned;
    struct output_plan plan;
    struct warnings warnings;
    uint8_t files_digest[DIGEST_SIZE]; /* of what it read to be planned, if its request wants it */
    struct batch *batches;
    struct pool_worker *encoder; /* the worker that has its encoder, or NULL */
    int steps_fed;               /* to that encoder */
    int steps_encoded;           /* by that one or an earlier */

    bool started;
    bool over;          /* it needs no more work: all is done, or it failed or was cancelled */
    struct error error; /* why it failed */
    int running;        /* tasks */
    int most_running;   /* 0 for any number; set when it had to give up a worker */
    double submitted_at, running_since, waiting_since, over_at;
    double spent; /* against the deadline, before running_since */
    double seconds[STAGE_COUNT];
    double prepare_seconds, step_seconds; /* as last measured; 0 before that */
    size_t step_bytes;

    /* For the budget. */
    size_t out_bytes;  /* its reader's buffer */
    size_t need;       /* the size at which a worker was refused memory for it, or 0 */
    int setbacks;      /* how often that was */
    bool admitted;     /* its frames have a share of memory */
    bool starved;      /* since its last task began, one was put off for lack of memory... */
    double starved_at; /* ...first at this time... */
    size_t lack;       /* ...for which a worker would have had to grow by this */

    /* For the pool. */
    int wake_fd;
    int lost_tasks;
    bool closed;
};

/* The job gets no more tasks. Does nothing to one that is over already. `why` may be NULL. */
void pool_job_end(struct pool_job *job, const struct error *why, double now);

/* Takes the plan, and wants all its steps. */
void pool_job_plan(struct pool_job *job, const struct output_plan *plan, double now);

/* The time that workers have given it, added up. */
double pool_job_worker_time(const struct pool_job *job);

int pool_job_count_steps(const struct pool_job *job, enum batch_state state);

/* What it holds in the daemon for its reader or its encoder. */
size_t pool_job_unsent_bytes(const struct pool_job *job);

/* The batch that its encoder takes next, or that its reader does, if that is at hand. */
struct batch *pool_job_batch_to_encode(const struct pool_job *job);
struct batch *pool_job_batch_to_send(const struct pool_job *job);

/* Leaves at most `count` steps in the batch, and the others wanted after it. */
bool pool_job_split_batch(struct batch *batch, int count);

/* Moves the batch on with the reply to its task, and takes `message`. */
void pool_job_store(struct pool_job *job, struct batch *batch, const struct reply *reply,
                    struct buffer *message, double now);

void pool_job_drop_batch(struct pool_job *job, struct batch *batch);

/* Its encoder is lost. The same pieces give the same bytes, so the steps that it was fed are
 * wanted again for a new one, and what they give a second time is thrown away. */
void pool_job_rewind(struct pool_job *job, double now);
