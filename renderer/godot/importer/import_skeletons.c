/* Which of a model's nodes are bones, and the skeletons that they form. */
#include "renderer/godot/importer/import.h"

static int common_ancestor(const struct node *nodes, int one, int other) {
    while (one != other) {
        int *later = one > other ? &one : &other;
        *later = nodes[*later].parent;
    }
    return one;
}

/* So that one skeleton holds all of a skin's joints, the nodes that connect them are bones too. */
static void mark_skin(struct import *import, const struct skin *skin) {
    const struct node *nodes = import->model->nodes;
    int above = skin->joint_count ? nodes[skin->joints[0].node].parent : NO_INDEX;
    for (int i = 1; i < skin->joint_count; i++)
        above = common_ancestor(nodes, above, nodes[skin->joints[i].node].parent);
    for (int i = 0; i < skin->joint_count; i++)
        for (int at = skin->joints[i].node; at != above; at = nodes[at].parent)
            import->nodes[at].is_bone = true;
}

/* Until Godot 4.5, so was all below a bone, but for a skinned mesh with no children. */
static void mark_descendants(struct import *import) {
    const struct model *model = import->model;
    for (int i = 0; i < model->node_count; i++) {
        const struct node *node = &model->nodes[i];
        bool is_leaf = i + 1 == model->node_count || node[1].parent != i;
        if (node->parent != NO_INDEX && import->nodes[node->parent].is_bone &&
            !(node->skin != NO_INDEX && is_leaf))
            import->nodes[i].is_bone = true;
    }
}

static struct import_node *parent_bone(const struct import *import, int index) {
    int parent = import->model->nodes[index].parent;
    return parent != NO_INDEX && import->nodes[parent].is_bone ? &import->nodes[parent] : NULL;
}

/* Bones that hang from one node share a skeleton. */
static void share_out(struct import *import, struct import_skeleton *by_parent) {
    for (int i = 0; i < import->model->node_count; i++) {
        const struct import_node *parent = parent_bone(import, i);
        if (import->nodes[i].is_bone)
            import->nodes[i].skeleton =
                parent ? parent->skeleton : &by_parent[import->model->nodes[i].parent + 1];
    }
}

/* Depth first, with siblings in the file's order. Scenes name the bones by these numbers. */
static void number_bones(struct import *import) {
    int count = import->model->node_count;
    for (int i = count - 1; i >= 0; i--) {
        struct import_node *parent = parent_bone(import, i);
        import->nodes[i].branch_size++;
        if (import->nodes[i].is_bone && parent)
            parent->branch_size += import->nodes[i].branch_size;
    }
    for (int i = 0; i < count; i++) {
        struct import_node *node = &import->nodes[import->file_order[i]];
        struct import_node *parent = parent_bone(import, import->file_order[i]);
        if (!node->is_bone)
            continue;
        int *before = parent ? &parent->bones_below : &node->skeleton->bone_count;
        node->bone = *before;
        *before += node->branch_size;
    }
    for (int i = 0; i < count; i++) {
        const struct import_node *parent = parent_bone(import, i);
        import->nodes[i].bone += parent ? parent->bone + 1 : 0;
    }
}

void import_find_skeletons(struct import *import) {
    const struct model *model = import->model;
    struct draft *draft = &import->draft;
    for (int i = 0; i < model->skin_count; i++)
        mark_skin(import, &model->skins[i]);
    if (import->naming_version < 2)
        mark_descendants(import);
    struct import_skeleton *by_parent =
        model->skin_count ? draft_alloc(draft, (size_t)model->node_count + 1, sizeof *by_parent)
                          : NULL;
    if (!by_parent)
        return;
    share_out(import, by_parent);
    number_bones(import);
    for (int i = 0; !draft->failed && i < model->node_count; i++) {
        struct import_skeleton *skeleton = import->nodes[i].skeleton;
        if (skeleton && !skeleton->bones)
            skeleton->bones = draft_alloc(draft, (size_t)skeleton->bone_count, sizeof(int));
        if (skeleton && skeleton->bones)
            skeleton->bones[import->nodes[i].bone] = i;
    }
}

void import_draft_bones(struct import *import, const struct import_skeleton *skeleton) {
    struct draft *draft = &import->draft;
    for (int i = 0; i < skeleton->bone_count; i++) {
        const struct node *node = &import->model->nodes[skeleton->bones[i]];
        const struct import_node *parent = parent_bone(import, skeleton->bones[i]);
        const struct property properties[] = {
            {"name", draft_string(import->nodes[skeleton->bones[i]].name)},
            {"parent", draft_number(parent ? parent->bone : NO_INDEX)},
            {"rest", draft_trs(draft, &node->rest)},
            {"position", draft_numbers(draft, "Vector3", 3, node->rest.translation)},
            {"rotation", draft_numbers(draft, "Quaternion", 4, node->rest.rotation)},
            {"scale", draft_numbers(draft, "Vector3", 3, node->rest.scale)},
        };
        for (size_t k = 0; k < COUNT_OF(properties); k++)
            draft_set(draft, draft_printf(draft, "bones/%d/%s", i, properties[k].name),
                      properties[k].value);
    }
}
