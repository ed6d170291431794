/* Layered textures from one image that holds all their layers in a grid. */
#pragma once

#include "renderer/image/texture.h"

/* Cuts a 2D texture into the layers of `shape`, in reading order. What does not divide evenly is
 * left off at the right and the bottom. */
bool slices_cut(struct texture *texture, enum sampler_shape shape, int columns, int rows,
                struct error *err);

/* Whether GL takes these layers for this shape. */
bool slices_check(enum sampler_shape shape, int width, int height, int layers, struct error *err);
