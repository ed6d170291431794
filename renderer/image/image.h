/* Pixels in memory. */
#pragma once

#include "renderer/base/color.h"
#include "renderer/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* A depth beside 8 and 16: half floats of linear light, which may pass 1. */
enum { IMAGE_HALF = -16 };

/* RGBA with straight alpha, top row first, with no gaps between rows. Owns its pixels. */
struct image {
    int width, height;
    int depth; /* bits a channel: 8, 16 in the machine's byte order, or IMAGE_HALF */
    void *pixels;
};

struct rect {
    int x, y, width, height;
};

/* What two rectangles share; all zero if nothing. */
static inline struct rect rect_within(struct rect a, struct rect b) {
    int left = GREATER(a.x, b.x), right = LESSER(a.x + a.width, b.x + b.width);
    int top = GREATER(a.y, b.y), bottom = LESSER(a.y + a.height, b.y + b.height);
    return left < right && top < bottom ? (struct rect){left, top, right - left, bottom - top}
                                        : (struct rect){0};
}

static inline size_t rect_area(struct rect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

static inline bool rect_is_within(struct rect rect, int width, int height) {
    return rect.x >= 0 && rect.y >= 0 && rect.width >= 0 && rect.height >= 0 &&
           rect.width <= width - rect.x && rect.height <= height - rect.y;
}

/* All transparent black. The caller has checked the size against its limits. */
bool image_create(struct image *image, int width, int height, int depth, struct error *err);
void image_release(struct image *image);

static inline size_t image_pixel_size(const struct image *image) {
    return image->depth == 8 ? 4 : 8;
}

static inline size_t image_size(const struct image *image) {
    return (size_t)image->width * (size_t)image->height * image_pixel_size(image);
}

static inline void *image_pixel(const struct image *image, int x, int y) {
    size_t index = (size_t)y * (size_t)image->width + (size_t)x;
    return (uint8_t *)image->pixels + index * image_pixel_size(image);
}

/* One pixel at any depth. Setting rounds, and clamps all but half floats. */
struct color image_get(const struct image *image, int x, int y);
void image_set(struct image *image, int x, int y, struct color color);

/* Makes `to` a copy of `from` at a depth. */
bool image_convert(const struct image *from, int depth, struct image *to, struct error *err);

/* Brings 16 bits down to 8, and leaves other depths alone. */
bool image_narrow(struct image *image, struct error *err);

/* Makes its colours linear light, for which 8 bits are too few. */
void image_decode_srgb(struct image *image);
