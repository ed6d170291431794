#include "renderer/scene/model_subject.h"

#include "renderer/model/merge.h"

#include <cglm/cglm.h>

struct mesh_subject {
    struct subject subject;
    struct mesh *mesh;
    struct material *material;
};

static bool update_mesh(struct subject *subject, struct viewport *viewport, struct moment moment,
                        struct error *err) {
    (void)moment;
    const struct mesh_subject *self = (struct mesh_subject *)subject;
    return !self->mesh ||
           world_add_item(&viewport->world, self->mesh, self->material, GLM_MAT4_IDENTITY, err);
}

struct subject *model_subject_of_mesh(struct mesh *mesh, struct material *material,
                                      struct arena *arena, struct error *err) {
    struct mesh_subject *self = arena_alloc(arena, 1, sizeof *self);
    if (!self) {
        (void)fail_memory(err);
        return NULL;
    }
    *self = (struct mesh_subject){{update_mesh, .has_world = true}, mesh, material};
    return &self->subject;
}
