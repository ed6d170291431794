#pragma once

#include "renderer/base/gpu_copy.h"
#include "renderer/image/image.h"

#include <stdlib.h>

/* A sampler's hint wins over a texture's option, and that over the scene's default. */
enum texture_filter {
    FILTER_UNSET,
    FILTER_NEAREST,
    FILTER_LINEAR,
    FILTER_NEAREST_MIPMAP,
    FILTER_LINEAR_MIPMAP,
    FILTER_NEAREST_MIPMAP_ANISOTROPIC,
    FILTER_LINEAR_MIPMAP_ANISOTROPIC
};

enum texture_repeat { REPEAT_UNSET, REPEAT_DISABLED, REPEAT_ENABLED };

/* Where the pen is, in texels, when the ink of red value 1 - `at` is laid. */
struct pen_position {
    float at, x, y;
};

/* An image with what its source knows about it. Owns everything; start from {0}. */
struct texture {
    struct image image;
    enum texture_filter filter;
    enum texture_repeat repeat;
    /* For handwriting only: how long it takes, and the pen's way in order of `at`, 0 to 1. */
    double writing_seconds;
    struct pen_position *pen;
    size_t pen_count;
    struct gpu_copy gpu;
};

static inline void texture_release(struct texture *texture) {
    gpu_copy_release(&texture->gpu);
    image_release(&texture->image);
    free(texture->pen);
    *texture = (struct texture){0};
}
