/* Godot's NoiseTexture2D and NoiseTexture3D. */
#pragma once

#include "renderer/image/gradient.h"
#include "renderer/image/noise.h"
#include "renderer/image/texture.h"

struct noise_look {
    bool normalize, invert, seamless, normal_map;
    bool in_3d_space; /* a 2D texture is a slice of the noise that a 3D one has */
    double skirt;     /* the share of each side, 0 to 1, over which a seamless image fades */
    double bump_strength;
    const struct gradient *ramp; /* NULL for greys */
};

/* Godot's. */
struct noise_look noise_look_defaults(void);

/* How many times a texel counts against the limit on an image's pixels: two octaves are about as
 * much work as a decoded pixel may be. */
static inline double noise_image_cost(const struct noise *noise) {
    return fmax(noise_work(noise) / 2, 1);
}

/* Fills a 2D or 3D texture whose image, of 8 bits, is already there. */
bool noise_image_paint(const struct noise *noise, const struct noise_look *look,
                       struct texture *texture, struct error *err);
