/* What one job loads with: the cache, its files and limits, and all that it holds of them. */
#pragma once

#include "renderer/assets/cache.h"
#include "renderer/base/arena.h"
#include "renderer/files/files.h"

struct gdshader_file;
struct program;
struct resource;
struct texture;

/* Set the first four, and release it when the render ends. */
struct assets {
    struct cache *cache;
    struct files *files; /* only while the job loads: drawing reads no file */
    const struct limits *limits;
    struct warnings *warnings; /* the job's; inside a maker, those kept with its value */
    struct arena arena;        /* as long as the render; never for a value that is cached */

    const struct gdshader_file *includes; /* the job's own, which come before its files */
    size_t include_count;
    bool driver_cuts_loops; /* as struct gdshader_input has it */

    /* Set while a scene loads, to answer a ViewportTexture. Leaving `*out` NULL gives a warning. */
    bool (*viewport_texture)(void *context, const struct resource *resource, struct texture **out,
                             struct error *err);
    void *viewport_context;

    /* Set while a layer loads. Gives an earlier layer's picture, or for a NULL name all that lies
     * under this one. NULL on failure. */
    struct texture *(*layer_texture)(void *context, const char *name, struct error *err);
    void *layer_context;

    struct known_materials *materials; /* in the arena: see material_of_resource() */

    void *held;                 /* a tsearch() tree of entries */
    struct cache_entry *making; /* the innermost, or NULL */
    int depth;
};

void assets_release(struct assets *assets);

/* Makes a value for the cache, or gives NULL with `err` filled. The value must follow from the key
 * and from what the maker gets through `assets`: files, which it must not point into, and other
 * cached values, which it may point to, though not use while it is destroyed. */
typedef void *asset_maker(struct assets *assets, const void *input, struct error *err);

/* The value of `key`, which stays until the assets are released: from the cache if the names that
 * its maker looked up still give the same, else from `make`. Either way its warnings are raised.
 * A value that needs itself, or makers nested too deep, are an error. */
void *assets_get(struct assets *assets, struct cache_key *key, asset_maker *make, const void *input,
                 struct error *err);

/* Likewise for what a job gave in `field`: "textures.main". A warning that starts with the field is
 * kept without it, and raised with the field of each job that asks. */
void *assets_get_field(struct assets *assets, const char *field, struct cache_key *key,
                       asset_maker *make, const void *input, struct error *err);

/* A Godot shader, compiled but not yet given to the driver. `path` is where its errors point and
 * its #includes start from, or "". */
struct program *assets_program(struct assets *assets, const char *path, struct bytes source,
                               struct error *err);
