/* gltf_check_scene(): what can be told from the JSON, before any memory is spent on geometry. */
#include "renderer/model/gltf/gltf_primitive.h"

#include <inttypes.h>

static size_t count_of(const struct gltf *gltf, const cJSON *accessor) {
    return gltf_whole_of(&gltf->accessors, accessor, "count");
}

static bool counts_agree(const struct gltf *gltf, const cJSON *attributes) {
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, attributes)
        if (count_of(gltf, attribute) != count_of(gltf, attributes->child))
            return false;
    return true;
}

static bool measure_mesh(const struct gltf *gltf, struct gltf_item *mesh) {
    const cJSON *primitive;
    cJSON_ArrayForEach (primitive, gltf_member(mesh->json, "primitives")) {
        if (!counts_agree(gltf, gltf_member(primitive, "attributes")))
            return reader_fail(gltf->reader, "a mesh's attributes differ in length");
        mesh->triangles += (double)gltf_count_shapes(gltf, primitive);
    }
    return true;
}

static bool link_nodes(const struct gltf *gltf) {
    for (int i = 0; i < gltf->nodes.count; i++) {
        struct gltf_item *node = &gltf->nodes.items[i];
        const cJSON *number;
        cJSON_ArrayForEach (number, gltf_member(node->json, "children")) {
            struct gltf_item *child = gltf_find(&gltf->nodes, number);
            if (!child || child->parent)
                return reader_fail(gltf->reader, "a child of node %d is missing or shared", i);
            child->parent = node;
        }
    }
    return true;
}

/* A file with no scene shows all of its nodes. */
static bool mark_roots(const struct gltf *gltf) {
    const struct gltf_item *shown = gltf_find(&gltf->scenes, gltf_member(gltf->root, "scene"));
    if (!shown && gltf->scenes.count > 0)
        shown = gltf->scenes.items;
    for (int i = 0; !shown && i < gltf->nodes.count; i++)
        gltf->nodes.items[i].is_used = true;
    const cJSON *number, *roots = shown ? gltf_member(shown->json, "nodes") : NULL;
    cJSON_ArrayForEach (number, roots) {
        struct gltf_item *root = gltf_find(&gltf->nodes, number);
        if (!root)
            return reader_fail(gltf->reader, "a node of its scene is missing");
        root->is_used = true;
    }
    return true;
}

/* Lists a tree depth first, and gives the new count. Those still to come wait at the list's end,
 * the next one foremost. */
static int list_tree(const struct gltf *gltf, struct gltf_item *root, int listed) {
    struct gltf_item **end = gltf->order + gltf->nodes.count, **waiting = end - 1;
    for (*waiting = root; waiting < end;) {
        struct gltf_item *node = gltf->order[listed++] = *waiting++;
        node->is_used |= node->parent && node->parent->is_used;
        const cJSON *children = gltf_member(node->json, "children"), *number;
        struct gltf_item **place = waiting -= cJSON_GetArraySize(children);
        cJSON_ArrayForEach (number, children)
            *place++ = &gltf->nodes.items[number->valueint];
    }
    return listed;
}

static bool order_nodes(struct gltf *gltf) {
    gltf->order = gltf_alloc(gltf, (size_t)gltf->nodes.count, sizeof(void *));
    if (!gltf->order)
        return false;
    int listed = 0;
    for (int i = 0; i < gltf->nodes.count; i++)
        if (!gltf->nodes.items[i].parent)
            listed = list_tree(gltf, &gltf->nodes.items[i], listed);
    return listed == gltf->nodes.count || reader_fail(gltf->reader, "its nodes form a loop");
}

static bool check_size(const struct gltf *gltf) {
    double triangles = 0;
    size_t nodes = (size_t)gltf->nodes.count;
    for (int i = 0; i < gltf->nodes.count; i++) {
        const struct gltf_item *node = &gltf->nodes.items[i];
        const struct gltf_item *mesh = gltf_find(&gltf->meshes, gltf_member(node->json, "mesh"));
        const cJSON *attributes = gltf_instance_attributes(node->json);
        size_t copies = attributes ? count_of(gltf, attributes->child) : 0;
        if (mesh && node->is_used) {
            triangles += mesh->triangles * (double)GREATER(copies, 1);
            nodes += copies;
        }
    }
    return reader_check_triangles(gltf->reader, (int64_t)fmin(triangles, 1e18)) &&
           reader_check_count(gltf->reader, nodes, MAX_NODES, "nodes and instances");
}

static bool check_accessor(const struct gltf *gltf, int index) {
    int64_t most = gltf->reader->options->limits.triangles;
    return (int64_t)gltf_whole(gltf->accessors.items[index].json, "count") / 3 <= most ||
           fail(gltf->reader->err, ERR_LIMIT,
                "accessor %d of the mesh has more items than the %" PRId64
                " triangles that this server allows could use; decimate it",
                index, most);
}

bool gltf_check_scene(struct gltf *gltf) {
    bool ok = true;
    for (int i = 0; ok && i < gltf->meshes.count; i++)
        ok = measure_mesh(gltf, &gltf->meshes.items[i]);
    ok = ok && link_nodes(gltf) && mark_roots(gltf) && order_nodes(gltf) && check_size(gltf);
    for (int i = 0; ok && i < gltf->accessors.count; i++)
        ok = check_accessor(gltf, i);
    return ok;
}
