#include "renderer/mesh/mesh_asset.h"

#include <stdlib.h>

static size_t mesh_bytes(const void *value) {
    const struct mesh *mesh = value;
    return mesh->vertex_count * sizeof *mesh->vertices + mesh->index_count * sizeof *mesh->indices +
           mesh->gpu.size;
}

static void destroy_mesh(void *value) {
    if (value)
        mesh_release(value);
    free(value);
}

const struct cache_kind mesh_cache_kind = {"mesh", mesh_bytes, destroy_mesh};

struct order {
    mesh_builder *build;
    const void *input;
};

static void *make_mesh(struct assets *assets, const void *input, struct error *err) {
    const struct order *order = input;
    struct mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh ? order->build(assets, order->input, mesh, err) : fail_memory(err))
        return mesh;
    destroy_mesh(mesh);
    return NULL;
}

struct mesh *assets_mesh(struct assets *assets, struct cache_key *key, mesh_builder *build,
                         const void *input, struct error *err) {
    return assets_get(assets, key, make_mesh, &(struct order){build, input}, err);
}
