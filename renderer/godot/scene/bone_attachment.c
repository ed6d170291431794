/* BoneAttachment3D. */
#include "renderer/godot/scene/skeleton_3d.h"
#include "renderer/model/model.h"

#include <cglm/struct.h>

struct attachment {
    struct scene_node *holder; /* the Skeleton3D */
    struct skeleton *skeleton;
    int bone;
};

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    struct attachment found = {node->parent};
    if (variant_bool(node_value(node, "use_external_skeleton"), false))
        found.holder = node_find(node, variant_text(node_value(node, "external_skeleton"), ""));
    if (!skeleton_3d_of(assets, found.holder, &found.skeleton, err))
        return false;
    if (variant_bool(node_value(node, "override_pose"), false)) {
        warnings_add(assets->warnings, "a BoneAttachment3D's override_pose does not move its bone");
        return true;
    }
    found.bone =
        !found.skeleton
            ? NO_INDEX
            : skeleton_3d_find_bone(found.skeleton, variant_text(node_value(node, "bone_name"), ""),
                                    variant_int(node_value(node, "bone_idx"), NO_INDEX));
    return found.bone == NO_INDEX ||
           (node->loaded = arena_copy(&assets->arena, &found, sizeof found)) || fail_memory(err);
}

static struct placed_node place_from_root(struct scene_node *node) {
    if (!node->parent)
        return node_3d_place(node, NULL);
    struct placed_node parent = place_from_root(node->parent);
    return node_3d_place(node, &parent);
}

static void place(struct placed_node *placed, const struct placed_node *parent) {
    const struct attachment *attachment = placed->node->loaded;
    mat4s skeleton = parent && parent->node == attachment->holder
                         ? parent->transform
                         : place_from_root(attachment->holder).transform;
    placed->transform =
        glms_mat4_mul(skeleton, skeleton_3d_pose(attachment->skeleton)[attachment->bone]);
}

const struct world_class bone_attachment_class = {load, .place = place};
