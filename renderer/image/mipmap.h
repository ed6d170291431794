/* Mipmaps as Godot makes them: the stored values, sRGB or not, are averaged two by two, and an odd
 * side loses its last texel. */
#pragma once

#include "renderer/image/texture.h"

/* The number of the level of which no side can be halved. */
int mipmap_last_level(const struct texture *texture);

/* Makes `next`, a texture of the same shape with half the sides. */
bool mipmap_next(const struct texture *level, struct texture *next, struct error *err);
