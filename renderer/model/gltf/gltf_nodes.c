/* gltf_read_nodes(): the tree, with the meshes and skins that it shows. */
#include "renderer/model/gltf/gltf_accessor.h"
#include "renderer/model/transform.h"

static struct trs read_trs(const cJSON *node) {
    struct trs trs = TRS_IDENTITY;
    if (gltf_member(node, "matrix")) {
        double matrix[16] = {1, [5] = 1, [10] = 1};
        gltf_numbers(node, "matrix", COUNT_OF(matrix), matrix);
        struct transform transform;
        for (int i = 0; i < 12; i++)
            transform.rows[i % 3][i / 3] = matrix[i / 3 * 4 + i % 3];
        trs = transform_to_trs(&transform);
    }
    gltf_numbers(node, "translation", 3, trs.translation);
    gltf_numbers(node, "rotation", 4, trs.rotation);
    gltf_numbers(node, "scale", 3, trs.scale);
    return trs;
}

/* A node's weights win over its mesh's. */
static bool show_mesh(const struct gltf *gltf, const cJSON *json, const struct gltf_item *mesh,
                      struct node *node) {
    node->first_surface = mesh->index;
    node->surface_count = mesh->surface_count;
    node->morph_names = mesh->morph_names;
    if (!reader_add_weights(gltf->reader, node, mesh->morph_count))
        return false;
    const cJSON *own = gltf_member(json, "weights");
    const cJSON *weights = own ? own : gltf_member(mesh->json, "weights");
    const cJSON *weight = weights ? weights->child : NULL;
    for (int i = 0; weight && i < node->weight_count; i++, weight = weight->next)
        gltf->reader->model->weights[node->first_weight + i] = (float)weight->valuedouble;
    return true;
}

static bool place_copy(struct gltf *gltf, const cJSON *number, struct gltf_picks pick, size_t count,
                       size_t width, double *out) {
    struct gltf_array array;
    if (!number)
        return true;
    if (!gltf_accessor(gltf, number, &array))
        return false;
    if (array.count != count || array.width != width)
        return gltf_refuse_accessor(gltf);
    float values[4];
    gltf_array_read(&array, pick, width, values, 0);
    for (size_t i = 0; i < width; i++)
        out[i] = values[i];
    return true;
}

/* Each copy that EXT_mesh_gpu_instancing asks for is a child of its own. */
static bool add_copies(struct gltf *gltf, const struct gltf_item *item,
                       const struct gltf_item *mesh) {
    const cJSON *attributes = gltf_instance_attributes(item->json);
    size_t count = gltf_whole_of(&gltf->accessors, attributes->child, "count");
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        struct node *copy = reader_add_node(gltf->reader, "", item->index);
        struct gltf_picks pick = {&i, 1};
        ok = copy && show_mesh(gltf, item->json, mesh, copy) &&
             place_copy(gltf, gltf_member(attributes, "TRANSLATION"), pick, count, 3,
                        copy->rest.translation) &&
             place_copy(gltf, gltf_member(attributes, "ROTATION"), pick, count, 4,
                        copy->rest.rotation) &&
             place_copy(gltf, gltf_member(attributes, "SCALE"), pick, count, 3, copy->rest.scale);
    }
    return ok;
}

static bool read_node(struct gltf *gltf, struct gltf_item *item) {
    item->index = gltf->reader->model->node_count;
    struct node *node = reader_add_node(gltf->reader, gltf_name(item->json),
                                        item->parent ? item->parent->index : NO_INDEX);
    if (!node)
        return false;
    node->number = (int)(item - gltf->nodes.items);
    node->rest = read_trs(item->json);
    node->is_hidden =
        cJSON_IsFalse(gltf_member(gltf_extension(item->json, "KHR_node_visibility"), "visible"));
    const cJSON *number = gltf_member(item->json, "mesh");
    if (!item->is_used)
        return true;
    if (!number)
        return !gltf->reader->options->for_scene || gltf_read_fixture(gltf, item->json, node);
    struct gltf_item *mesh = gltf_find(&gltf->meshes, number);
    if (!mesh)
        return reader_fail(gltf->reader, "the mesh of node \"%.80s\" is missing", node->name);
    if (!gltf_read_mesh(gltf, mesh))
        return false;
    const cJSON *copies = gltf_instance_attributes(item->json);
    return copies && copies->child ? add_copies(gltf, item, mesh)
                                   : show_mesh(gltf, item->json, mesh, node);
}

static bool read_binds(struct gltf *gltf, const cJSON *number, const struct skin *skin) {
    struct gltf_array binds;
    if (!gltf_accessor(gltf, number, &binds))
        return false;
    if (binds.width != 16 || binds.count < (size_t)skin->joint_count)
        return reader_fail(gltf->reader, "a skin lacks some of its bind matrices");
    gltf_array_read(&binds, (struct gltf_picks){NULL, (size_t)skin->joint_count}, 16,
                    skin->joints->inverse_bind, sizeof *skin->joints);
    return true;
}

static bool read_skin(struct gltf *gltf, struct gltf_item *item) {
    const cJSON *joints = gltf_member(item->json, "joints"), *number;
    item->index = gltf->reader->model->skin_count;
    struct skin *skin = reader_add_skin(gltf->reader, (size_t)cJSON_GetArraySize(joints));
    if (!skin)
        return false;
    struct joint *joint = skin->joints;
    cJSON_ArrayForEach (number, joints) {
        const struct gltf_item *node = gltf_find(&gltf->nodes, number);
        if (!node)
            return reader_fail(gltf->reader, "a joint of a skin is missing");
        *joint++ = (struct joint){node->index, {1, [5] = 1, [10] = 1, [15] = 1}};
    }
    const cJSON *binds = gltf_member(item->json, "inverseBindMatrices");
    return !binds || read_binds(gltf, binds, skin);
}

static bool attach_skin(struct gltf *gltf, const struct gltf_item *item) {
    struct node *node = &gltf->reader->model->nodes[item->index];
    const cJSON *number = gltf_member(item->json, "skin");
    if (!number || !node->surface_count)
        return true;
    struct gltf_item *skin = gltf_find(&gltf->skins, number);
    const cJSON *joints = skin ? gltf_member(skin->json, "joints") : NULL;
    if (!joints || !joints->child) {
        warnings_add(gltf->reader->warnings, "a skin lacks joints, so its mesh is drawn unposed");
        return true;
    }
    if (!skin->is_read)
        skin->is_read = read_skin(gltf, skin);
    node->skin = skin->index;
    return skin->is_read;
}

bool gltf_read_nodes(struct gltf *gltf) {
    bool ok = true;
    for (int i = 0; ok && i < gltf->nodes.count; i++)
        ok = read_node(gltf, gltf->order[i]);
    for (int i = 0; ok && i < gltf->nodes.count; i++)
        ok = attach_skin(gltf, gltf->order[i]);
    return ok;
}
