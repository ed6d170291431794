/* The light of a sky, blurred for each roughness, as a 3D texture.
 *
 * A layer holds every direction, folded as an octahedron: straight up in the middle, straight down
 * in the corners. Its outer texels lie on the very edge, so filtering shows no seam. Layer i of n
 * is for a roughness of (i / (n - 1))^2, and the last is also the light that a matt surface gets.
 * gdshader/glsl/environment.glsl reads it. */
#pragma once

#include "renderer/image/texture.h"

#include <cglm/types.h>

enum { RADIANCE_SOURCE_SIDE = 257, RADIANCE_SIDE = 129, RADIANCE_LAYERS = 8 };

/* The direction of a texel of a layer with this side. */
void radiance_direction(int x, int y, int side, vec3 direction);

/* `source` is a sharp layer of RADIANCE_SOURCE_SIDE, in linear light. */
bool radiance_filter(vec4 *source, struct texture *radiance, struct error *err);
