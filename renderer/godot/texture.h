/* Godot's textures of every class, from an imported image to a NoiseTexture3D. They are cached, and
 * live as long as the assets. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/image/texture.h"

/* For any texture that texture_create() gave. */
extern const struct cache_kind texture_cache_kind;

/* Sets `*out`. It is NULL for a NULL resource, for a texture with nothing in it, and, with a
 * warning that names it, for one that cannot be drawn. A file that is no text resource is an image,
 * and gets what its .import asks for. A ViewportTexture goes to assets->viewport_texture. */
bool texture_of_resource(struct assets *assets, const struct resource *resource,
                         struct texture **out, struct error *err);

/* Likewise for what a value refers to. */
static inline bool texture_of_value(struct assets *assets, const struct variant *value,
                                    struct texture **out, struct error *err) {
    const struct resource *resource = NULL;
    return resource_follow(assets, value, &resource, err) &&
           texture_of_resource(assets, resource, out, err);
}
