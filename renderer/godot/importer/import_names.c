/* The names of a model's nodes. Of two that are alike, the first in the file keeps its own. */
#include "renderer/godot/importer/import.h"

#include <stdlib.h>

static int compare_numbers(const void *one, const void *other, void *context) {
    const struct node *nodes = context;
    int a = *(const int *)one, b = *(const int *)other;
    return nodes[a].number != nodes[b].number ? nodes[a].number - nodes[b].number : a - b;
}

void import_order_nodes(struct import *import) {
    size_t count = (size_t)import->model->node_count;
    int *order = import->file_order = draft_alloc(&import->draft, count, sizeof *order);
    if (!order)
        return;
    for (size_t i = 0; i < count; i++)
        order[i] = (int)i;
    qsort_r(order, count, sizeof *order, compare_numbers, import->model->nodes);
}

static const char *name_node(struct import *import, void **taken, const struct node *node) {
    struct draft *draft = &import->draft;
    if (*node->name)
        return names_take(draft, taken, names_valid(draft, node->name, NOT_IN_NODE_NAMES), "");
    bool is_oldest = import->naming_version == 0;
    const char *name = node->surface_count ? "Mesh" : "Node";
    if (fixture_is_camera(node->fixture))
        name = is_oldest ? "Camera3D" : "Camera";
    /* The oldest naming takes a name twice, and so the first such node is Mesh2. */
    return names_take(draft, taken, is_oldest ? names_take(draft, taken, name, "") : name, "");
}

/* Since Godot 4.5, bones of different skeletons may share a name. */
static void name_bones(struct import *import, void **taken,
                       const struct import_skeleton *skeleton) {
    struct draft *draft = &import->draft;
    void *own = NULL;
    for (int i = 0; i < skeleton->bone_count; i++) {
        const char *name = import->model->nodes[skeleton->bones[i]].name;
        import->nodes[skeleton->bones[i]].name =
            names_take(
                draft,
                import->naming_version < 2 ? taken : &own, *name ? names_valid(draft, name, ":/") : "bone", "_");
    }
    names_release(&own);
}

void import_name_nodes(struct import *import, const char *root_name) {
    struct draft *draft = &import->draft;
    void *taken = NULL;
    names_take(draft, &taken, "Skeleton3D", "");
    if (import->naming_version == 0 && !import->model->has_root)
        names_take(draft, &taken, names_valid(draft, root_name, NOT_IN_NODE_NAMES), "");
    for (int i = 0; i < import->model->node_count; i++) {
        struct import_node *node = &import->nodes[import->file_order[i]];
        if (!node->is_bone && !node->is_part_of_parent)
            node->name = name_node(import, &taken, &import->model->nodes[import->file_order[i]]);
    }
    for (int i = 0; !draft->failed && i < import->model->node_count; i++)
        if (import->nodes[i].is_bone && import->nodes[i].bone == 0)
            name_bones(import, &taken, import->nodes[i].skeleton);
    names_release(&taken);
}
