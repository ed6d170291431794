#include "renderer/godot/scene/skeleton_3d.h"

#include "renderer/model/model.h"

#include <cglm/struct.h>
#include <stdio.h>

struct bone {
    int parent;
    mat4s rest;
    struct node_property enabled, position, rotation, scale;
    bool is_ordered;
};

struct skeleton {
    const struct scene_node *node;
    struct bone *bones;
    int count;
    int *order; /* parents first */
    mat4s *pose;
};

static struct node_property property_of(const struct scene_node *node, int bone, const char *part) {
    char name[48];
    snprintf(name, sizeof name, "bones/%d/%s", bone, part);
    return node_property(node, name);
}

static const struct variant *value_of(const struct scene_node *node, int bone, const char *part) {
    return node_property_value(property_of(node, bone, part));
}

static struct bone read_bone(const struct scene_node *node, int index, int count) {
    int parent = variant_int(value_of(node, index, "parent"), NO_INDEX);
    return (struct bone){parent >= 0 && parent < count ? parent : NO_INDEX,
                         variant_transform(value_of(node, index, "rest")),
                         property_of(node, index, "enabled"),
                         property_of(node, index, "position"),
                         property_of(node, index, "rotation"),
                         property_of(node, index, "scale")};
}

/* False if their parents form a ring. */
static bool order_bones(struct skeleton *skeleton) {
    struct bone *bones = skeleton->bones;
    for (int first = 0, ordered = 0; first < skeleton->count; first++) {
        int waiting = 0;
        for (int at = first; at != NO_INDEX && !bones[at].is_ordered; at = bones[at].parent)
            if (++waiting > skeleton->count)
                return false;
        ordered += waiting;
        for (int at = first, i = 1; i <= waiting; at = bones[at].parent, i++) {
            skeleton->order[ordered - i] = at;
            bones[at].is_ordered = true;
        }
    }
    return true;
}

bool skeleton_3d_index_bones(struct scene_node *node, struct arena *arena) {
    if (node->bone_numbers.by_name)
        return true;
    int count = 0;
    while (value_of(node, count, "name"))
        count++;
    struct property *list = arena_alloc(arena, (size_t)count, sizeof *list);
    if (!list)
        return false;
    /* Backwards, since of two with one name the later is found. */
    for (int i = 0; i < count; i++)
        list[count - 1 - i] = (struct property){variant_text(value_of(node, i, "name"), ""),
                                                {VARIANT_NUMBER, "int", .number = i}};
    return properties_index(&node->bone_numbers, list, (size_t)count, arena);
}

int skeleton_3d_bone_named(const struct scene_node *node, const char *name) {
    return variant_int(properties_find(&node->bone_numbers, name), NO_INDEX);
}

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    if (node->loaded)
        return true;
    if (!skeleton_3d_index_bones(node, &assets->arena))
        return fail_memory(err);
    int count = (int)node->bone_numbers.count;
    struct skeleton *skeleton = arena_alloc(&assets->arena, 1, sizeof *skeleton);
    struct bone *bones = arena_alloc(&assets->arena, (size_t)count, sizeof *bones);
    int *order = arena_alloc(&assets->arena, (size_t)count, sizeof *order);
    mat4s *pose = arena_alloc(&assets->arena, (size_t)count, sizeof *pose);
    if (!skeleton || !bones || !order || !pose)
        return fail_memory(err);
    *skeleton = (struct skeleton){node, bones, count, order, pose};
    node->loaded = skeleton;
    for (int i = 0; i < count; i++)
        bones[i] = read_bone(node, i, count);
    return order_bones(skeleton) ||
           resource_fail(node->resource, err, ERR_BAD_FILE, "has bones whose parents form a ring");
}

const struct world_class skeleton_3d_class = {load};

bool skeleton_3d_of(struct assets *assets, struct scene_node *node, struct skeleton **out,
                    struct error *err) {
    bool is_one = node && node_is(node, "Skeleton3D"), ok = !is_one || load(assets, node, err);
    *out = is_one ? node->loaded : NULL;
    return ok;
}

int skeleton_3d_find_bone(const struct skeleton *skeleton, const char *name, int number) {
    if (*name)
        return skeleton_3d_bone_named(skeleton->node, name);
    return number >= 0 && number < skeleton->count ? number : NO_INDEX;
}

static mat4s local_pose(const struct bone *bone) {
    if (!variant_bool(node_property_value(bone->enabled), true))
        return bone->rest;
    vec4s turn = variant_vec4(node_property_value(bone->rotation), (vec4s){{0, 0, 0, 1}});
    mat4s local = glms_quat_mat4(glms_quat_normalize((versors){{turn.x, turn.y, turn.z, turn.w}}));
    local = glms_scale(local, variant_vec3(node_property_value(bone->scale), glms_vec3_one()));
    local.col[3] =
        glms_vec4(variant_vec3(node_property_value(bone->position), glms_vec3_zero()), 1);
    return local;
}

const mat4s *skeleton_3d_pose(struct skeleton *skeleton) {
    bool rests = variant_bool(node_value(skeleton->node, "show_rest_only"), false);
    for (int i = 0; i < skeleton->count; i++) {
        const struct bone *bone = &skeleton->bones[skeleton->order[i]];
        mat4s local = rests ? bone->rest : local_pose(bone);
        skeleton->pose[skeleton->order[i]] =
            bone->parent == NO_INDEX ? local : glms_mat4_mul(skeleton->pose[bone->parent], local);
    }
    return skeleton->pose;
}

mat4s skeleton_3d_rest(const struct skeleton *skeleton, int bone) {
    mat4s rest = glms_mat4_identity();
    for (; bone != NO_INDEX; bone = skeleton->bones[bone].parent)
        rest = glms_mat4_mul(skeleton->bones[bone].rest, rest);
    return rest;
}
