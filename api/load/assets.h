/* A job's program, textures and mesh: made from its fields, or found in the cache. */
#pragma once

#include "api/job/job.h"
#include "api/load/cache.h"
#include "renderer/scene/scene.h"

/* What one job holds of the cache. Set the first two, and release it when the job ends. */
struct assets {
    struct cache *cache;
    struct warnings *warnings;
    struct buffer held; /* pointers to entries */
};

void assets_release(struct assets *assets);

/* The key's entry, now held; or NULL. If it has no value the caller makes one, then gives the
 * entry to assets_value(), which passes on its warnings. */
struct cache_entry *assets_hold(struct assets *assets, const struct cache_kind *kind,
                                struct cache_key *key, struct error *err);
void *assets_value(struct assets *assets, struct cache_entry *entry);

/* Each gives NULL on failure. */
struct pipeline *assets_pipeline(struct assets *assets, struct job *job, struct error *err);
struct drawn_mesh *assets_model(struct assets *assets, struct job *job, struct error *err);

/* `width` and `height` are as in struct texture_context. */
struct picture *assets_picture(struct assets *assets, struct job *job, struct field texture,
                               int width, int height, struct error *err);

/* Whether a texture is made from this key, as from "image" or "text". */
bool assets_is_source(const char *key);
