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

struct model_subject {
    struct subject subject;
    struct model_use use;
    struct fit fit;
    struct mesh merged;
    unsigned merged_revision; /* of the pose */
};

static bool add_merged(struct model_subject *self, struct world *world, struct error *err) {
    const struct model_pose *pose = self->use.pose;
    bool is_current = self->merged.vertices && self->merged_revision == pose->revision;
    if (!is_current && !merge_pose(pose, self->fit, self->use.z_up, &self->merged, err))
        return false;
    self->merged_revision = pose->revision;
    return world_add_item(world, &self->merged, self->use.material, GLM_MAT4_IDENTITY, err);
}

static void fit_matrix(const struct model_subject *self, mat4 matrix) {
    const double *centre = self->fit.centre;
    bool turns = self->use.z_up && !self->use.pose->model->was_z_up;
    glm_rotate_make(matrix, turns ? -GLM_PI_2f : 0, GLM_XUP);
    glm_scale_uni(matrix, (float)(1 / self->fit.radius));
    glm_translate(matrix, (vec3){(float)-centre[0], (float)-centre[1], (float)-centre[2]});
}

/* The alpha that is passed says how transparent a texel may be and still be drawn. */
static void pass_colors(const struct standard_material *own, struct world_item *item) {
    struct color albedo = own->albedo_color;
    float least_alpha = own->transparency == TRANSPARENCY_DISABLED ? 0 : 0.5F;
    glm_vec4_copy((vec4){albedo.r, albedo.g, albedo.b, least_alpha}, item->modulate);
    item->main.texture = own->maps[STANDARD_ALBEDO].texture;
}

static bool add_surfaces(const struct model_subject *self, struct world *world, struct error *err) {
    const struct model_pose *pose = self->use.pose;
    mat4 fitted, transform;
    fit_matrix(self, fitted);
    for (int i = 0; i < pose->surface_count; i++) {
        struct posed_surface *surface = &pose->surfaces[i];
        glm_mat4_mul(fitted, surface->transform, transform);
        struct material *material =
            self->use.materials ? self->use.materials[surface->material] : self->use.material;
        struct world_item *item = world_add_item(world, surface->mesh, material, transform, err);
        if (!item)
            return false;
        item->instance = surface->node;
        if (self->use.passes_colors)
            pass_colors(&pose->model->materials[surface->material].standard, item);
    }
    return true;
}

static bool update_model(struct subject *subject, struct viewport *viewport, struct moment moment,
                         struct error *err) {
    struct model_subject *self = (struct model_subject *)subject;
    if (self->use.clip) {
        model_pose_rest(self->use.pose);
        model_pose_play(self->use.pose, self->use.clip, moment.time);
        model_pose_update(self->use.pose);
    }
    return self->use.materials || self->use.passes_colors
               ? add_surfaces(self, &viewport->world, err)
               : add_merged(self, &viewport->world, err);
}

static void release_model(struct subject *subject) {
    struct model_subject *self = (struct model_subject *)subject;
    mesh_release(&self->merged);
    model_pose_destroy(self->use.pose);
}

struct subject *model_subject_create(struct model_use use, struct arena *arena, struct error *err) {
    struct model_subject *self = arena_alloc(arena, 1, sizeof *self);
    if (!self) {
        model_pose_destroy(use.pose);
        (void)fail_memory(err);
        return NULL;
    }
    model_pose_update(use.pose);
    *self = (struct model_subject){{update_model, release_model, .has_world = true,
                                    .is_animated = use.clip,
                                    .seconds = use.clip ? use.clip->seconds : 0},
                                   use,
                                   use.fit ? merge_fit(use.pose) : FIT_NONE};
    return &self->subject;
}
