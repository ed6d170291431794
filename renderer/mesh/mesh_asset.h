/* Meshes from the cache. */
#pragma once

#include "renderer/assets/assets.h"
#include "renderer/mesh/mesh.h"

extern const struct cache_kind mesh_cache_kind;

/* Fills an empty mesh, which is released for it after a failure. */
typedef bool mesh_builder(struct assets *assets, const void *input, struct mesh *mesh,
                          struct error *err);

/* As assets_get(), for a key of that kind. */
struct mesh *assets_mesh(struct assets *assets, struct cache_key *key, mesh_builder *build,
                         const void *input, struct error *err);
