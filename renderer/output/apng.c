/* An animated PNG, streamed. It is always RGBA, since the header goes out before later frames are
 * known. Each frame replaces the rectangle that changed. */
#include "renderer/output/patch.h"
#include "renderer/output/put.h"

enum { TICKS_PER_SECOND = 1000 }; /* browsers cut finer delays down to milliseconds, and run fast */

struct apng {
    struct buffer pixels;
    struct png_rows rows;
    uint32_t sequence;
};

static void put_start(const struct encoder *encoder, struct buffer *out) {
    png_put_header(out, encoder->plan.width, encoder->plan.height, 4);
    size_t chunk = png_chunk_begin(out, "acTL");
    put_big(out, encoder->timeline.count, 4);
    put_big(out, encoder->plan.plays, 4);
    png_chunk_end(out, chunk);
}

static void put_frame_control(struct apng *apng, struct rect area, int delay, struct buffer *out) {
    int per_second = TICKS_PER_SECOND;
    for (; delay > UINT16_MAX; per_second /= 10)
        delay = (delay + 5) / 10;
    size_t chunk = png_chunk_begin(out, "fcTL");
    put_big(out, apng->sequence++, 4);
    put_big(out, area.width, 4);
    put_big(out, area.height, 4);
    put_big(out, area.x, 4);
    put_big(out, area.y, 4);
    put_big(out, delay, 2);
    put_big(out, per_second, 2);
    put_big(out, 0, 2); /* no disposal, no blending */
    png_chunk_end(out, chunk);
}

static bool apng_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                     struct error *err) {
    struct apng *apng = encoder->state;
    struct patch patch;
    if (!patch_unpack(encoder, piece, &patch, err))
        return false;
    struct rect area = patch_area_to_store(patch_changes(encoder, &patch));
    if (!patch_apply(encoder, &patch, err))
        return false;
    buffer_clear(&apng->pixels);
    if (!frame_append_area(&encoder->latest.frame, area, &apng->pixels))
        return fail_memory(err);
    struct frame part = {
        area.width, area.height, {0, 0, area.width, area.height}, apng->pixels.data};

    bool first = encoder->step == 0;
    if (first)
        put_start(encoder, out);
    put_frame_control(apng, area, timeline_delay(&encoder->timeline, encoder->step), out);
    size_t chunk = png_chunk_begin(out, first ? "IDAT" : "fdAT");
    if (!first)
        put_big(out, apng->sequence++, 4);
    png_rows_put(&apng->rows,
                 &(struct png_source){&part, .channels = 4, .small = encoder->plan.small}, out);
    png_chunk_end(out, chunk);
    if (encoder_at_last_step(encoder))
        png_put_end(out);
    return true;
}

static void apng_release(void *state) {
    struct apng *apng = state;
    buffer_release(&apng->pixels);
    png_rows_release(&apng->rows);
}

const struct format format_apng = {
    .mime_type = "image/apng",
    .extension = "apng",
    .clock = {TICKS_PER_SECOND, 1},
    .pack = patch_pack,
    .add = apng_add,
    .encoder_bytes = 12,
    .state_size = sizeof(struct apng),
    .release = apng_release,
};
