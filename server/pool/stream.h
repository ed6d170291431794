/* A job's reply as it comes: the workers' pieces, in order, joined into the file.
 * One thread at a time. */
#pragma once

#include "server/pool/pool.h"

/* Start from {0}; stream_close() is safe on that. */
struct stream {
    struct pool *pool;
    struct pool_job *job;
    struct encoder *encoder;   /* NULL where workers give the file's bytes as they are */
    const struct batch *batch; /* that is being joined, or NULL... */
    struct bytes pieces;       /* ...and what is left of it */
    /* Known after the first stream_advance(). An inspection has one step and no plan. */
    struct output_plan plan;
    struct warnings warnings;
    uint8_t files_digest[DIGEST_SIZE];
    int steps, steps_done;
    double seconds[STAGE_COUNT]; /* complete once it is closed */
};

/* Queues the job: see pool_submit(). */
bool stream_open(struct stream *stream, struct pool *pool, struct request *request, bool inspect,
                 int frames, struct error *err);

/* Waits for some more frames, and appends what can be sent, which may be nothing.
 * Fails with ERR_NONE if `client` has gone: see pool_next_batch(). */
bool stream_advance(struct stream *stream, int client, struct buffer *out, struct error *err);

static inline bool stream_finished(const struct stream *stream) {
    return stream->steps && stream->steps_done == stream->steps;
}

/* Cancels the job if it is not finished. Until this, the budget counts the reader's `out`. */
void stream_close(struct stream *stream);
