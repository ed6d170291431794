/* Mipmaps as Godot makes them: the stored values, sRGB or not, are averaged two by two, and an odd
 * side loses its last texel. */
#pragma once

#include "renderer/image/texture.h"

/* Whether no side of the texture can be halved. */
bool mipmap_is_last(const struct texture *level);

/* Makes `next`, a texture of the same shape with half the sides. */
bool mipmap_next(const struct texture *level, struct texture *next, struct error *err);
