#include "renderer/mesh/mesh.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/primitives.h"
#include "renderer/mesh/spider.h"

#include <stdlib.h>
#include <string.h>

const char *const mesh_names[] = {"spider",   "sphere",  "box",   "plane", "quad",
                                  "cylinder", "capsule", "torus", NULL};

bool mesh_generate(int which, bool z_up, struct mesh *mesh, struct error *err) {
    struct shape shape = {0};
    bool is_spider = which == 0;
    if (is_spider) {
        generate_spider(&shape);
    } else {
        struct solid solid = primitives_defaults((enum solid_kind)(which - 1));
        primitives_generate(&solid, &shape);
    }
    if (!shape_to_mesh(&shape, mesh, err)) {
        mesh_release(mesh);
        return false;
    }
    if (is_spider)
        shape_fit(mesh);
    shape_finish(mesh, z_up);
    return true;
}

bool mesh_copy(const struct mesh *from, struct mesh *to, struct error *err) {
    *to =
        (struct mesh){memory_array(from->vertex_count, sizeof *to->vertices, err),
                      from->vertex_count, memory_array(from->index_count, sizeof *to->indices, err),
                      from->index_count, from->primitive};
    if (!to->vertices || !to->indices)
        return false;
    memcpy(to->vertices, from->vertices, from->vertex_count * sizeof *to->vertices);
    memcpy(to->indices, from->indices, from->index_count * sizeof *to->indices);
    return true;
}

void mesh_release(struct mesh *mesh) {
    gpu_copy_release(&mesh->gpu);
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct mesh){0};
}
