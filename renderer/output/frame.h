/* Reading, comparing and keeping frames. */
#pragma once

#include "renderer/output/output.h"

#include <endian.h>
#include <string.h>

/* A pixel's four bytes as one number, to compare and copy. */
static inline uint32_t pixel_load(const uint8_t *rgba) {
    uint32_t pixel;
    memcpy(&pixel, rgba, 4);
    return pixel;
}

#define PIXEL_ALPHA htole32(0xff000000U)

static inline bool pixel_is_clear(uint32_t pixel) {
    return !(pixel & PIXEL_ALPHA);
}

static inline struct rect frame_whole(const struct frame *frame) {
    return (struct rect){0, 0, frame->width, frame->height};
}

/* The box's pixels in the frame's row `y`, or NULL where that row is all ground. */
const uint8_t *frame_box_row(const struct frame *frame, int y);

/* Whether it is all ground. */
bool frame_is_blank(const struct frame *frame);

/* Writes the RGBA of `area`, in rows that start `stride` bytes apart. */
void frame_read(const struct frame *frame, struct rect area, uint8_t *rgba, size_t stride);

/* Likewise, with no gaps between rows. False if `out` has failed. */
bool frame_append_area(const struct frame *frame, struct rect area, struct buffer *out);

/* The least rectangle that holds both. An empty one has no place. */
struct rect rect_around(struct rect a, struct rect b);

/* The least rectangle outside which two frames are alike in `area`; all zero if they are. */
struct rect frame_changes(const struct frame *before, const struct frame *after, struct rect area);

/* Likewise, of the pixels that are transparent in `after` and were not in `before`. */
struct rect frame_losses(const struct frame *before, const struct frame *after, struct rect area);

/* A frame that owns its pixels. Start from {0}, and release `memory`. */
struct kept_frame {
    struct frame frame;
    struct buffer memory;
};

/* The copy has `box` for its box. */
bool frame_keep(struct kept_frame *kept, const struct frame *frame, struct rect box,
                struct error *err);
