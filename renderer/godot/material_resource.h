/* Godot's materials of every class, from their resources. They live as long as the assets. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/scene/material.h"

/* Whether it is a material of a class that is drawn. */
bool material_resource_is_drawn(const struct resource *resource);

/* Sets `*out`, with its textures, global uniforms and next passes. One resource gives one material
 * in a job, so a change to it reaches all that use it; resource_override() makes another. It is
 * NULL for a NULL resource and, with a warning, for one that cannot be drawn. */
bool material_of_resource(struct assets *assets, const struct resource *resource,
                          struct material **out, struct error *err);

/* Likewise for what a value refers to. */
static inline bool material_of_value(struct assets *assets, const struct variant *value,
                                     struct material **out, struct error *err) {
    const struct resource *resource = NULL;
    return resource_follow(assets, value, &resource, err) &&
           material_of_resource(assets, resource, out, err);
}

/* Likewise, but not shared, and for a caller who will fill the samplers named in `later` (then
 * NULL). They are there even where a standard material has no such texture. */
bool material_of_resource_unshared(struct assets *assets, const struct resource *resource,
                                   const char *const *later, struct material **out,
                                   struct error *err);
