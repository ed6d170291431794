/* The text of a standard material's shader. It follows from the features in use and never from
 * their values, so that materials share programs. */
#pragma once

#include "renderer/godot/standard_material.h"

/* Appends it; `text->failed` tells of a lack of memory. */
void standard_shader_write(const struct standard_material *standard, struct buffer *text);

/* How a texture's sampler must wrap, for the shader to wrap each axis as the map asks. */
enum texture_repeat standard_shader_repeat(const struct standard_material *standard,
                                           const struct standard_map *map);

enum texture_filter standard_shader_filter(const struct standard_material *standard,
                                           enum standard_texture texture);
