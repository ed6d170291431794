/* Godot's Gradient, and its GradientTexture1D and 2D. */
#pragma once

#include "renderer/image/image.h"

enum { GRADIENT_MAX_STOPS = 256 };

enum gradient_interpolation { GRADIENT_LINEAR, GRADIENT_CONSTANT, GRADIENT_CUBIC };
enum gradient_space { SPACE_SRGB, SPACE_LINEAR_SRGB, SPACE_OKLAB };

/* Set the first two members, then add at least one stop. */
struct gradient {
    enum gradient_interpolation interpolation;
    enum gradient_space space;
    int count;
    struct gradient_stop {
        float offset;
        float channels[4]; /* in `space` */
    } stops[GRADIENT_MAX_STOPS];
};

/* In any order; of two at one offset, the later is on the right. There must be room. */
void gradient_add_stop(struct gradient *gradient, float offset, struct color color);

struct color gradient_sample(const struct gradient *gradient, float offset);

enum fill_shape { FILL_LINEAR, FILL_RADIAL, FILL_SQUARE };
enum fill_repeat { FILL_ONCE, FILL_REPEAT, FILL_MIRROR };

struct gradient_fill {
    enum fill_shape shape;
    enum fill_repeat repeat;
    double from[2], to[2]; /* (0, 0) is the first texel and (1, 1) the last */
};

void gradient_paint(const struct gradient *gradient, const struct gradient_fill *fill,
                    struct image *image);
