#include "server/pool/stream.h"

#include "server/clock.h"

bool stream_open(struct stream *stream, struct pool *pool, struct request *request, bool inspect,
                 int frames, struct error *err) {
    stream->pool = pool;
    stream->job = pool_submit(pool, request, inspect, frames, err);
    return stream->job != NULL;
}

static bool begin(struct stream *stream, struct error *err) {
    if (stream->job->inspect) {
        stream->steps = 1;
        return true;
    }
    stream->plan = stream->job->plan;
    stream->warnings = stream->job->warnings;
    stream->steps = output_step_count(&stream->plan);
    stream->encoder = encoder_create(&stream->plan, err);
    return stream->encoder != NULL;
}

static bool encode(struct stream *stream, struct bytes pieces, struct buffer *out,
                   struct error *err) {
    for (struct bytes piece; message_take_piece(&pieces, &piece); stream->steps_done++) {
        bool ok = stream->encoder ? encoder_add(stream->encoder, piece, out, err)
                                  : buffer_append(out, piece.data, piece.size) || fail_memory(err);
        if (!ok)
            return false;
    }
    return true;
}

bool stream_advance(struct stream *stream, int client, struct buffer *out, struct error *err) {
    struct batch *batch = pool_next_batch(stream->pool, stream->job, client, err);
    if (!batch)
        return false;
    double started = clock_now();
    bool ok = (stream->steps || begin(stream, err)) && encode(stream, batch->pieces, out, err);
    stream->seconds[STAGE_ENCODE] += clock_now() - started;
    batch_destroy(batch);
    /* A slow reader of the last bytes need not keep the job's files and the encoder's memory. */
    if (stream_finished(stream))
        stream_close(stream);
    return ok;
}

void stream_close(struct stream *stream) {
    if (stream->job)
        pool_close(stream->pool, stream->job, stream->seconds);
    encoder_destroy(stream->encoder);
    stream->job = NULL;
    stream->encoder = NULL;
}
