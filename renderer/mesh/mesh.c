#include "renderer/mesh/mesh.h"

#include "renderer/mesh/generators.h"

#include <stdlib.h>

const char *const mesh_names[] = {"spider",   "sphere",  "box",   "plane", "quad",
                                  "cylinder", "capsule", "torus", NULL};

static generator *const generators[COUNT_OF(mesh_names) - 1] = {
    generate_spider, generate_sphere,   generate_box,     generate_plane,
    generate_quad,   generate_cylinder, generate_capsule, generate_torus};

bool mesh_generate(int which, bool z_up, struct mesh *mesh, struct error *err) {
    struct shape shape = {0};
    generators[which](&shape);
    if (!shape_to_mesh(&shape, mesh, err)) {
        mesh_release(mesh);
        return false;
    }
    if (generators[which] == generate_spider)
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
