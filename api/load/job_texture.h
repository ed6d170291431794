/* The textures that a job's fields give, from whichever source each names. */
#pragma once

#include "api/field/field.h"
#include "renderer/assets/assets.h"
#include "renderer/scene/material.h"

/* Sets the slot's texture, and its filter and repeat if the field gives them. The texture is NULL,
 * after a warning, for a Godot resource that cannot be drawn. `width` and `height` are as in struct
 * texture_context. */
bool job_texture_load(struct assets *assets, struct field field, int width, int height,
                      struct slot *slot, struct error *err);

/* Refuses a texture, loaded from `field`, that is not of that shape. */
bool job_texture_check_shape(struct field field, const struct slot *slot, enum sampler_shape shape,
                             struct error *err);

/* Whether a texture is made from this key, as from "image" or "text". */
bool job_texture_is_source(const char *key);
