#include "renderer/godot/scene/deformer.h"

#include "renderer/godot/scene/skeleton_3d.h"
#include "renderer/model/deform.h"

#include <cglm/struct.h>
#include <stdio.h>
#include <string.h>

struct bind {
    mat4s pose;
    int bone; /* or NO_INDEX */
};

struct bent_surface {
    const struct surface *source; /* NULL where it does not bend */
    struct mesh mesh;
};

struct deformer {
    struct skeleton *skeleton; /* or NULL */
    struct bind *binds;
    mat4s *joints; /* for each bind, as of the last update */
    size_t bind_count;
    struct node_property *shapes;
    float *weights; /* likewise for each shape */
    size_t shape_count;
    struct bent_surface *surfaces;
    int surface_count;
};

static const struct variant *bind_value(const struct resource *skin, int bind, const char *part) {
    char name[48];
    snprintf(name, sizeof name, "bind/%d/%s", bind, part);
    return resource_value(skin, name);
}

/* Without a skin, each bone is bound where it rests. */
static struct bind read_bind(const struct skeleton *skeleton, const struct resource *skin,
                             int index) {
    if (skin)
        return (struct bind){
            variant_transform(bind_value(skin, index, "pose")),
            skeleton_3d_find_bone(skeleton, variant_text(bind_value(skin, index, "name"), ""),
                                  variant_int(bind_value(skin, index, "bone"), NO_INDEX))};
    int bone = skeleton_3d_find_bone(skeleton, "", index);
    return (struct bind){glms_mat4_inv(skeleton_3d_rest(skeleton, bone)), bone};
}

static bool bind_skin(struct assets *assets, struct scene_node *node, struct deformer *deformer,
                      struct error *err) {
    const struct resource *skin = NULL;
    struct scene_node *holder = node_find(node, variant_text(node_value(node, "skeleton"), ".."));
    if (!skeleton_3d_of(assets, holder, &deformer->skeleton, err) ||
        !resource_follow(assets, node_value(node, "skin"), &skin, err))
        return false;
    if (!deformer->skeleton)
        return true;
    deformer->binds = arena_alloc(&assets->arena, deformer->bind_count, sizeof *deformer->binds);
    deformer->joints = arena_alloc(&assets->arena, deformer->bind_count, sizeof *deformer->joints);
    if (!deformer->binds || !deformer->joints)
        return fail_memory(err);
    for (size_t i = 0; i < deformer->bind_count; i++)
        deformer->binds[i] = read_bind(deformer->skeleton, skin, (int)i);
    return true;
}

static bool find_shapes(struct arena *arena, const struct scene_node *node,
                        const struct variant *names, struct deformer *deformer) {
    deformer->shapes = arena_alloc(arena, deformer->shape_count, sizeof *deformer->shapes);
    deformer->weights = arena_alloc(arena, deformer->shape_count, sizeof *deformer->weights);
    for (size_t i = 0; deformer->shapes && i < deformer->shape_count; i++) {
        const char *name =
            arena_printf(arena, "blend_shapes/%s", variant_text(variant_item(names, i), ""));
        if (!name)
            return false;
        deformer->shapes[i] = node_property(node, name);
    }
    return deformer->shapes && deformer->weights;
}

static bool copy_surfaces(struct arena *arena, struct mesh_surfaces *surfaces,
                          struct deformer *deformer, struct error *err) {
    deformer->surfaces = arena_alloc(arena, (size_t)surfaces->count, sizeof *deformer->surfaces);
    if (!deformer->surfaces)
        return fail_memory(err);
    deformer->surface_count = surfaces->count;
    for (int i = 0; i < surfaces->count; i++) {
        const struct surface *source = surfaces->list[i].source;
        struct bent_surface *bent = &deformer->surfaces[i];
        if (!source || (!source->morphs && !(source->influences && deformer->skeleton)))
            continue;
        bent->source = source;
        surfaces->list[i].mesh = &bent->mesh;
        if (!mesh_copy(&source->mesh, &bent->mesh, err))
            return false;
    }
    return true;
}

bool deformer_create(struct assets *assets, struct scene_node *node, struct mesh_surfaces *surfaces,
                     struct deformer **out, struct error *err) {
    struct deformer counts = {0};
    for (int i = 0; i < surfaces->count && surfaces->list[i].source; i++) {
        const struct surface *source = surfaces->list[i].source;
        counts.bind_count = GREATER(counts.bind_count, source->joint_count);
        counts.shape_count = GREATER(counts.shape_count, (size_t)source->morph_count);
    }
    if (!counts.bind_count && !counts.shape_count)
        return true;
    struct deformer *deformer = *out = arena_copy(&assets->arena, &counts, sizeof counts);
    if (!deformer || !find_shapes(&assets->arena, node, surfaces->shape_names, deformer))
        return fail_memory(err);
    return bind_skin(assets, node, deformer, err) &&
           copy_surfaces(&assets->arena, surfaces, deformer, err);
}

void deformer_release(struct deformer *deformer) {
    for (int i = 0; i < deformer->surface_count; i++)
        mesh_release(&deformer->surfaces[i].mesh);
}

/* Each of these two tells whether any has changed. */
static bool update_joints(struct deformer *deformer) {
    const mat4s *pose = skeleton_3d_pose(deformer->skeleton);
    bool changed = false;
    for (size_t i = 0; i < deformer->bind_count; i++) {
        const struct bind *bind = &deformer->binds[i];
        mat4s joint = bind->bone == NO_INDEX ? glms_mat4_identity()
                                             : glms_mat4_mul(pose[bind->bone], bind->pose);
        for (int k = 0; k < 4; k++)
            changed |= !glms_vec4_eqv(joint.col[k], deformer->joints[i].col[k]);
        deformer->joints[i] = joint;
    }
    return changed;
}

static bool update_weights(struct deformer *deformer) {
    bool changed = false;
    for (size_t i = 0; i < deformer->shape_count; i++) {
        float weight = (float)variant_number(node_property_value(deformer->shapes[i]), 0);
        changed |= weight != deformer->weights[i];
        deformer->weights[i] = weight;
    }
    return changed;
}

void deformer_update(struct deformer *deformer) {
    bool has_moved = deformer->skeleton && update_joints(deformer);
    if (!update_weights(deformer) && !has_moved)
        return;
    for (int i = 0; i < deformer->surface_count; i++) {
        struct bent_surface *bent = &deformer->surfaces[i];
        if (!bent->source)
            continue;
        deform_surface(bent->source, deformer->weights,
                       bent->source->influences && deformer->skeleton ? &deformer->joints->raw
                                                                      : NULL,
                       GLM_MAT4_IDENTITY, bent->mesh.vertices);
        bent->mesh.revision++;
    }
}
