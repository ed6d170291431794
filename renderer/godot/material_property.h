/* A material's values by the names of Godot's properties, converted as Godot converts them. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/scene/material.h"

/* Each takes "shader_parameter/speed", "instance_shader_parameters/tint" or "albedo_color", which
 * may follow "next_pass:". A standard material's choices and flags shape its shader, and are not
 * reached: for those, load a resource_override(). */

/* Whether it leads to a uniform or a sampler. */
bool material_property_exists(const struct material *material, const char *name);

/* Overwrites a uniform's value in place, so it may be called for each frame. NULL or a null gives
 * the shader's default. False if there is no such uniform. */
bool material_property_set_numbers(struct material *material, const char *name,
                                   const struct variant *value);

/* Sets a uniform, or loads a sampler's textures. Any other name is passed over, as in Godot. */
bool material_property_set(struct material *material, const char *name, const struct variant *value,
                           struct assets *assets, struct error *err);

/* Gives the global uniforms and samplers their values from the project's [shader_globals]. Those
 * named in `later` (then NULL) are left alone; any other that the project lacks is warned of. */
bool material_property_set_globals(struct material *material, const char *const *later,
                                   struct assets *assets, struct error *err);

/* Whether `name` is among `names` (then NULL), which may be NULL itself. */
bool material_property_is_listed(const char *const *names, const char *name);
