/* Makes a plain background transparent. */
#pragma once

#include "renderer/image/image.h"

/* Undoes the flattening of a picture on a plain `ground`: that colour becomes transparent, and a
 * soft edge gets back its ink's own colour, with the mixture as its alpha. `lossy` says that the
 * file's compression has left ripples in the ground. `found` tells whether any texel was ground. */
bool ground_remove(struct image *image, struct color ground, bool lossy, bool *found,
                   struct error *err);
