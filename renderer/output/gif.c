/* A streamed GIF. One palette is learnt from the sample frames, and each picture stores only the
 * pixels that changed. A GIF can make a pixel transparent again only by clearing the rectangle of
 * the picture before, so each picture is held back until the next is known. */
#include "renderer/output/dither.h"
#include "renderer/output/lzw.h"
#include "renderer/output/matte.h"
#include "renderer/output/patch.h"
#include "renderer/output/put.h"

enum {
    LEAST_ALPHA = 8,       /* fainter pixels become transparent, rather than a halo of matte */
    TRANSPARENT = 0,       /* the index, which also stands for "as before" */
    NOTICEABLE_ERROR = 48, /* squared: 4 in each channel */
    HAS_TRANSPARENT = 1,
    HAS_TABLE = 0x80,
    DISPOSE_KEEP = 1,
    DISPOSE_CLEAR = 2,
};

struct gif {
    struct kept_frame screen; /* what a player shows, in unmapped colours; its box is all of it */
    struct kept_frame waiting;
    struct quantizer common, own;
    struct buffer changes, indices, errors;
    struct lzw lzw;
};

/* Makes each pixel opaque or all zero. A transparent matte asks for hard edges. */
static void flatten(uint8_t *rgba, const uint8_t *end, struct color matte) {
    bool blend = matte.a > 0;
    for (; rgba < end; rgba += 4) {
        if (rgba[3] < (blend ? LEAST_ALPHA : 128))
            memset(rgba, 0, 4);
        else if (rgba[3] < 255 && blend)
            matte_apply(matte, rgba, 1);
        else
            rgba[3] = 255;
    }
}

static bool gif_pack(struct packer *packer, const struct output_plan *plan,
                     const struct frame *frame, struct buffer *piece, struct error *err) {
    size_t start = piece->size;
    if (!patch_pack(packer, plan, frame, piece, err))
        return false;
    flatten(piece->data + start + PATCH_PIXELS_AT, piece->data + piece->size, plan->matte);
    return true;
}

static int depth_of(const struct palette *palette) {
    int depth = 2;
    while (1 << depth < palette->count)
        depth++;
    return depth;
}

static void put_table(const struct palette *palette, struct buffer *out) {
    for (int i = 0; i < 1 << depth_of(palette); i++)
        buffer_append(out, palette->colors[i], 3);
}

static void put_start(const struct output_plan *plan, const struct palette *palette,
                      struct buffer *out) {
    buffer_append_text(out, "GIF89a");
    put_little(out, plan->width, 2);
    put_little(out, plan->height, 2);
    put_little(out, HAS_TABLE | 0x70 | (depth_of(palette) - 1), 1); /* from 8 bits a channel */
    put_little(out, TRANSPARENT, 1);                                /* the background */
    put_little(out, 0, 1);                                          /* square pixels */
    put_table(palette, out);
    if (plan->plays == 1)
        return;
    buffer_append_text(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01");
    put_little(out, plan->plays ? plan->plays - 1 : 0, 2); /* it counts repeats */
    put_little(out, 0, 1);
}

static uint8_t *screen_at(struct gif *gif, int x, int y) {
    return gif->screen.memory.data + ((size_t)y * gif->screen.frame.width + x) * 4;
}

/* Brings `area` of the screen up to the waiting frame, and leaves in `changes` its pixels that
 * differed, with zeros for the others. */
static bool find_changes(struct gif *gif, struct rect area) {
    buffer_clear(&gif->changes);
    if (!frame_append_area(&gif->waiting.frame, area, &gif->changes))
        return false;
    uint8_t *new = gif->changes.data;
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *old = screen_at(gif, area.x, y);
        for (int x = 0; x < area.width; x++, old += 4, new += 4)
            if (pixel_load(old) == pixel_load(new))
                memset(new, 0, 4);
            else
                memcpy(old, new, 4);
    }
    return true;
}

/* Fills `indices`, and tells whether the palette serves these pixels about as well as it did those
 * that it was learnt from. */
static bool map_changes(struct gif *gif, struct quantizer *quantizer, struct rect area,
                        uint8_t *indices) {
    const uint8_t *change = gif->changes.data;
    uint32_t ground = pixel_load(gif->waiting.frame.ground);
    uint64_t error = 0, worst = 0, counted = 0;
    uint8_t index = TRANSPARENT;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *shown = screen_at(gif, area.x, y);
        for (int x = 0; x < area.width; x++, change += 4, shown += 4) {
            uint32_t pixel = pixel_load(change);
            if (pixel) {
                struct match match = quantizer_match(quantizer, pixel);
                index = match.index;
                error += match.error;
                worst = GREATER(worst, match.error);
                counted += pixel != ground;
            } else if (pixel_load(shown) != pixel_load(quantizer->palette.colors[index])) {
                index = TRANSPARENT; /* else painting it again makes a longer run */
            }
            *indices++ = index;
        }
    }
    double allowed = 4 * quantizer->usual_error + NOTICEABLE_ERROR;
    return (double)error <= allowed * (double)counted && (double)worst <= 16 * allowed;
}

/* Maps the changes with the common palette, unless they have colours that no sample came near:
 * then with one of their own. Returns the one used, or NULL. */
static struct quantizer *map_picture(struct gif *gif, struct rect area, struct error *err) {
    buffer_clear(&gif->indices);
    uint8_t *indices = buffer_reserve(&gif->indices, rect_area(area));
    if (!indices || !find_changes(gif, area)) {
        (void)fail_memory(err);
        return NULL;
    }
    buffer_commit(&gif->indices, rect_area(area));
    struct frame changes = gif->waiting.frame;
    if (quantizer_match(&gif->common, pixel_load(changes.ground)).error == 0 &&
        map_changes(gif, &gif->common, area, indices))
        return &gif->common;

    changes.box = area;
    changes.pixels = gif->changes.data;
    quantizer_release(&gif->own);
    quantizer_learn(&gif->own, &changes);
    if (!quantizer_settle(&gif->own, err))
        return NULL;
    map_changes(gif, &gif->own, area, indices);
    return &gif->own;
}

/* Writes the waiting frame as picture number `picture`. `losses` are the pixels that the next one
 * needs cleared. */
static bool put_picture(struct encoder *encoder, int picture, struct rect losses,
                        struct buffer *out, struct error *err) {
    struct gif *gif = encoder->state;
    struct rect area = rect_around(frame_area_to_store(&gif->screen, &gif->waiting.frame), losses);
    struct frame blank = {encoder->plan.width, encoder->plan.height};
    if (picture == 0 && !frame_keep(&gif->screen, &blank, area, err))
        return false;
    struct quantizer *quantizer = map_picture(gif, area, err);
    if (!quantizer)
        return false;
    if (encoder->plan.dither &&
        !dither_indices(quantizer, gif->changes.data, area, gif->indices.data, &gif->errors))
        return fail_memory(err);
    const struct palette *palette = &quantizer->palette;

    buffer_append_text(out, "\x21\xf9\x04");
    put_little(out, (rect_area(losses) ? DISPOSE_CLEAR : DISPOSE_KEEP) << 2 | HAS_TRANSPARENT, 1);
    put_little(out, timeline_delay(&encoder->timeline, picture), 2);
    buffer_append(out, (uint8_t[]){TRANSPARENT, 0, ','}, 3);
    put_little(out, area.x, 2);
    put_little(out, area.y, 2);
    put_little(out, area.width, 2);
    put_little(out, area.height, 2);
    bool own = palette == &gif->own.palette;
    put_little(out, own ? HAS_TABLE | (depth_of(palette) - 1) : 0, 1);
    if (own)
        put_table(palette, out);
    lzw_put(&gif->lzw, buffer_bytes(&gif->indices), depth_of(palette), out);

    if (rect_area(losses))
        frame_read(&blank, area, screen_at(gif, area.x, area.y), (size_t)blank.width * 4);
    return true;
}

static bool gif_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    struct gif *gif = encoder->state;
    struct frame frame;
    if (!patch_unpack(encoder, piece, &frame, err))
        return false;
    int picture = encoder->step - output_sample_count(&encoder->plan);
    if (picture < 0) {
        quantizer_learn(&gif->common, &frame);
        return true;
    }
    if (picture == 0) {
        if (!quantizer_settle(&gif->common, err))
            return false;
        put_start(&encoder->plan, &gif->common.palette, out);
    }
    if (picture > 0 &&
        !put_picture(encoder, picture - 1, frame_losses(&gif->waiting.frame, &frame), out, err))
        return false;
    if (!frame_keep(&gif->waiting, &frame, frame.box, err))
        return false;
    if (!encoder_at_last_step(encoder))
        return true;
    bool ok = put_picture(encoder, picture, (struct rect){0}, out, err);
    buffer_append_text(out, ";");
    return ok;
}

static void gif_release(void *state) {
    struct gif *gif = state;
    buffer_release(&gif->screen.memory);
    buffer_release(&gif->waiting.memory);
    quantizer_release(&gif->common);
    quantizer_release(&gif->own);
    buffer_release(&gif->changes);
    buffer_release(&gif->indices);
    buffer_release(&gif->errors);
    lzw_release(&gif->lzw);
}

const struct format format_gif = {
    .mime_type = "image/gif",
    .extension = "gif",
    .clock = {100, 2}, /* players stretch a delay under 2 to 10 */
    .sample_count = 8,
    .pack = gif_pack,
    .add = gif_add,
    .encoder_bytes = 13,
    .state_size = sizeof(struct gif),
    .release = gif_release,
};
