/* What a sampler reads: an image, with its shape and what its source knows about it. */
#pragma once

#include "renderer/base/gpu_copy.h"
#include "renderer/image/image.h"

#include <stdlib.h>

enum sampler_shape { SAMPLER_2D, SAMPLER_2D_ARRAY, SAMPLER_3D, SAMPLER_CUBE, SAMPLER_CUBE_ARRAY };

/* As jobs say them; then NULL. */
extern const char *const texture_shape_names[];

/* A cube's layers are +X, -X, +Y, -Y, +Z, -Z. */
enum { CUBE_FACES = 6 };

/* What a filter that asks for mipmaps gets. Normals of 8 bits get length 1 again. */
enum texture_mipmaps { MIPMAPS_AVERAGED, MIPMAPS_NONE, MIPMAPS_OF_NORMALS };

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

enum texture_repeat { REPEAT_UNSET, REPEAT_DISABLED, REPEAT_ENABLED, REPEAT_MIRRORED };

/* Where the pen is, in texels, when the ink of red value 1 - `at` is laid. */
struct pen_position {
    float at, x, y;
};

struct texture_rect {
    float x, y, width, height;
};

/* How a 2D node draws a texture: as a thing of this size, with the texels of `region` stretched
 * over `place` within it. A shader's sampler sees the whole image, whatever this says. */
struct texture_layout {
    float width, height;
    struct texture_rect region, place;
};

/* Start from {0}, which is a 2D texture laid out as its image is. */
struct texture {
    struct image image; /* the layers, one below another */
    enum sampler_shape shape;
    int layers; /* 0 counts as 1 */
    enum texture_mipmaps mipmaps;
    bool is_linear; /* never decoded from sRGB: Godot's formats for greys have no such form */
    struct texture_layout layout; /* read it with texture_layout() */
    struct texture *atlas; /* if set, `image` is borrowed from it, and so is the driver's copy */
    struct coverage *coverage; /* NULL until coverage_find() */
    struct texture *fountain;  /* NULL until fountain_texture() */
    /* An animation is its first frame, which owns the next, and so on. See texture_at(). */
    struct texture *next_frame;
    double frame_seconds;
    int plays; /* before it holds its last frame; 0 for ever */
    /* For handwriting only: how long it takes, and the pen's way in order of `at`, 0 to 1. */
    double writing_seconds;
    struct pen_position *pen;
    size_t pen_count;
    struct gpu_copy gpu;
};

void texture_release(struct texture *texture);

/* An empty one on the heap, and its end. */
struct texture *texture_create(struct error *err);
void texture_destroy(struct texture *texture);

static inline int texture_layers(const struct texture *texture) {
    return GREATER(texture->layers, 1);
}

struct texture_layout texture_layout(const struct texture *texture);

static inline bool texture_plays(const struct texture *texture) {
    return texture && texture->next_frame;
}

/* How long it takes to play once, or to be written; else 0. */
double texture_seconds(const struct texture *texture);

/* The frame that shows at a time, which for a still is the texture itself. */
struct texture *texture_at(struct texture *texture, double seconds);

/* A texture that shows the same as `source`, and borrows its image. */
struct texture texture_view(struct texture *source);

/* Makes `out` the picture that a 2D node draws of `source`, whose layout stretches nothing. */
bool texture_cut_out(const struct texture *source, int64_t max_pixels, struct texture *out,
                     struct error *err);

/* Its own bytes and its frames', here and in the driver. */
size_t texture_size(const struct texture *texture);
