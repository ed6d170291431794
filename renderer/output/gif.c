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
    BLOCK = 256,           /* pixels that are checked at a time */
    STRIDE = 8,            /* unchanged pixels that are passed over at a time */
    HAS_TRANSPARENT = 1,
    HAS_TABLE = 0x80,
    DISPOSE_KEEP = 1,
    DISPOSE_CLEAR = 2,
};

struct gif {
    struct kept_frame screen; /* what a player shows, in unmapped colours; its box is all of it */
    struct rect stale;        /* outside which that is the encoder's latest frame */
    struct quantizer common, own;
    struct buffer changes, indices, errors;
    struct lzw lzw;
};

VECTORISED static bool is_flattened(const uint8_t *rgba, size_t count) {
    uint32_t others = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = pixel_load(rgba + i * 4);
        others |= (pixel & PIXEL_ALPHA) == PIXEL_ALPHA ? 0 : pixel;
    }
    return !others;
}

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
    for (size_t at = start + PATCH_PIXELS_AT; at < piece->size; at += BLOCK * 4) {
        size_t size = LESSER(piece->size - at, BLOCK * 4);
        if (!is_flattened(piece->data + at, size / 4))
            flatten(piece->data + at, piece->data + at + size, plan->matte);
    }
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

VECTORISED static void show_row(uint8_t *restrict shown, uint8_t *restrict pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = pixel_load(pixels + i * 4);
        uint32_t change = pixel == pixel_load(shown + i * 4) ? 0 : pixel;
        memcpy(shown + i * 4, &pixel, 4);
        memcpy(pixels + i * 4, &change, 4);
    }
}

/* Brings `area` of the screen up to the frame, and leaves in `changes` its pixels that differed,
 * with zeros for the others. */
static bool find_changes(struct gif *gif, const struct frame *frame, struct rect area) {
    buffer_clear(&gif->changes);
    if (!frame_append_area(frame, area, &gif->changes))
        return false;
    size_t width = area.width;
    for (int y = 0; y < area.height; y++)
        show_row(screen_at(gif, area.x, area.y + y), gif->changes.data + y * width * 4, width);
    return true;
}

/* Fills `indices`, and tells whether the palette serves these pixels about as well as it did those
 * that it was learnt from. */
static bool map_changes(struct gif *gif, struct quantizer *quantizer, struct rect area,
                        uint32_t ground, uint8_t *indices) {
    static const uint8_t unchanged[STRIDE * 4];
    const uint8_t *changes = gif->changes.data;
    uint64_t error = 0, worst = 0, counted = 0;
    uint8_t index = TRANSPARENT;
    size_t width = area.width;
    memset(indices, TRANSPARENT, rect_area(area));
    for (int y = area.y; y < area.y + area.height; y++, changes += width * 4, indices += width) {
        const uint8_t *shown = screen_at(gif, area.x, y);
        for (size_t x = 0; x < width; x++) {
            uint32_t pixel = pixel_load(changes + x * 4);
            if (pixel) {
                struct match match = quantizer_match(quantizer, pixel);
                indices[x] = index = match.index;
                error += match.error;
                worst = GREATER(worst, match.error);
                counted += pixel != ground;
            } else if (index != TRANSPARENT &&
                       pixel_load(shown + x * 4) == pixel_load(quantizer->palette.colors[index])) {
                indices[x] = index; /* painting it again makes a longer run */
            } else {
                index = TRANSPARENT;
                while (x + STRIDE < width &&
                       memcmp(changes + (x + 1) * 4, unchanged, sizeof unchanged) == 0)
                    x += STRIDE;
            }
        }
    }
    double allowed = 4 * quantizer->usual_error + NOTICEABLE_ERROR;
    return (double)error <= allowed * (double)counted && (double)worst <= 16 * allowed;
}

/* Maps the changes with the common palette, unless they have colours that no sample came near:
 * then with one of their own. Returns the one used, or NULL. */
static struct quantizer *map_picture(struct gif *gif, const struct frame *frame, struct rect area,
                                     struct error *err) {
    buffer_clear(&gif->indices);
    uint8_t *indices = buffer_reserve(&gif->indices, rect_area(area));
    if (!indices || !find_changes(gif, frame, area)) {
        (void)fail_memory(err);
        return NULL;
    }
    buffer_commit(&gif->indices, rect_area(area));
    uint32_t ground = pixel_load(frame->ground);
    if (quantizer_match(&gif->common, ground).error == 0 &&
        map_changes(gif, &gif->common, area, ground, indices))
        return &gif->common;

    struct frame changes = *frame;
    changes.box = area;
    changes.pixels = gif->changes.data;
    quantizer_release(&gif->own);
    quantizer_learn(&gif->own, &changes);
    if (!quantizer_settle(&gif->own, err))
        return NULL;
    map_changes(gif, &gif->own, area, ground, indices);
    return &gif->own;
}

/* Writes the latest frame as picture number `picture`. `losses` are the pixels that the next one
 * needs cleared. */
static bool put_picture(struct encoder *encoder, int picture, struct rect losses,
                        struct buffer *out, struct error *err) {
    struct gif *gif = encoder->state;
    const struct frame *frame = &encoder->latest.frame;
    struct rect changes =
        picture ? frame_changes(&gif->screen.frame, frame, gif->stale) : frame_whole(frame);
    struct rect area = rect_around(patch_area_to_store(changes), losses);
    struct frame blank = {encoder->plan.width, encoder->plan.height};
    if (picture == 0 && !frame_keep(&gif->screen, &blank, area, err))
        return false;
    struct quantizer *quantizer = map_picture(gif, frame, area, err);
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

    gif->stale = rect_area(losses) ? area : (struct rect){0};
    frame_read(&blank, gif->stale, screen_at(gif, area.x, area.y), (size_t)blank.width * 4);
    return true;
}

static bool gif_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    struct gif *gif = encoder->state;
    struct patch patch;
    if (!patch_unpack(encoder, piece, &patch, err))
        return false;
    int picture = encoder->step - output_sample_count(&encoder->plan);
    if (picture == 0) {
        if (!quantizer_settle(&gif->common, err))
            return false;
        put_start(&encoder->plan, &gif->common.palette, out);
    }
    if (picture > 0) {
        struct rect changes = patch_changes(encoder, &patch);
        struct rect losses = frame_losses(&encoder->latest.frame, &patch.frame, changes);
        if (!put_picture(encoder, picture - 1, losses, out, err))
            return false;
        gif->stale = rect_around(gif->stale, changes);
    }
    if (!patch_apply(encoder, &patch, err))
        return false;
    if (picture < 0)
        quantizer_learn(&gif->common, &encoder->latest.frame);
    if (!encoder_at_last_step(encoder))
        return true;
    bool ok = put_picture(encoder, picture, (struct rect){0}, out, err);
    buffer_append_text(out, ";");
    return ok;
}

static void gif_release(void *state) {
    struct gif *gif = state;
    buffer_release(&gif->screen.memory);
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
