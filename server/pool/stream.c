#include "server/pool/stream.h"

#include "server/clock.h"

#include <string.h>

/* A raw frame may be thousands of times its piece, so a batch is not always joined at once. */
enum { ENOUGH_BYTES = 1 << 20 };

bool stream_open(struct stream *stream, struct pool *pool, struct request *request, bool inspect,
                 int frames, struct error *err) {
    stream->pool = pool;
    stream->job = pool_submit(pool, request, inspect, frames, err);
    return stream->job != NULL;
}

static bool begin(struct stream *stream, struct error *err) {
    memcpy(stream->files_digest, stream->job->files_digest, DIGEST_SIZE);
    if (stream->job->inspect) {
        stream->steps = 1;
        return true;
    }
    stream->plan = stream->job->plan;
    stream->warnings = stream->job->warnings;
    stream->steps = output_step_count(&stream->plan);
    if (output_compresses(&stream->plan))
        return true;
    stream->encoder = encoder_create(&stream->plan, err);
    return stream->encoder != NULL;
}

static bool join_pieces(struct stream *stream, struct buffer *out, struct error *err) {
    size_t start = out->size;
    struct bytes piece;
    while (out->size - start < ENOUGH_BYTES && message_take_piece(&stream->pieces, &piece)) {
        bool ok = stream->encoder ? encoder_add(stream->encoder, piece, out, err)
                                  : buffer_append(out, piece.data, piece.size) || fail_memory(err);
        if (!ok)
            return false;
        stream->steps_done += stream->encoder ? 1 : stream->batch->count;
    }
    return true;
}

bool stream_advance(struct stream *stream, int client, struct buffer *out, struct error *err) {
    if (!stream->batch) {
        stream->batch = pool_next_batch(stream->pool, stream->job, client, err);
        if (!stream->batch)
            return false;
        stream->pieces = stream->batch->pieces;
    }
    double started = clock_now();
    bool ok = (stream->steps || begin(stream, err)) && join_pieces(stream, out, err);
    stream->seconds[STAGE_ENCODE] += clock_now() - started;
    if (!stream->pieces.size) {
        pool_drop_batch(stream->pool, stream->job);
        stream->batch = NULL;
    }
    return ok;
}

void stream_close(struct stream *stream) {
    if (stream->job)
        pool_close(stream->pool, stream->job, stream->seconds);
    encoder_destroy(stream->encoder);
    stream->job = NULL;
    stream->batch = NULL;
    stream->encoder = NULL;
}
