/* The loader of each class of material, and what they share. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/scene/material.h"

/* Sets `*out`, but not to the resource's next_pass or priority. It leaves it NULL, with a warning,
 * for a material that cannot be drawn. `later` is as for material_of_resource_unshared(). */
typedef bool material_loader(struct assets *assets, const struct resource *resource,
                             const char *const *later, struct material **out, struct error *err);

material_loader shader_material_load, standard_resource_load, canvas_material_load,
    sky_material_load;

/* For a class whose properties are the uniforms and samplers of `code`, which is NULL for a lack of
 * memory. */
bool material_load_from_code(struct assets *assets, const struct resource *resource,
                             const char *code, const char *const *later, struct material **out,
                             struct error *err);
