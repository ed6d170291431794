#include "renderer/mesh/mesh.h"

#include "renderer/mesh/primitives.h"
#include "renderer/mesh/spider.h"

#include <stdlib.h>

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

void mesh_release(struct mesh *mesh) {
    gpu_copy_release(&mesh->gpu);
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct mesh){0};
}
