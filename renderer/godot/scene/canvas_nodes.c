#include "renderer/godot/scene/canvas_nodes.h"

#include "renderer/godot/scene/camera_2d.h"
#include "renderer/godot/scene/canvas_order.h"
#include "renderer/godot/scene/control_layout.h"

#include <cglm/struct.h>

enum { MOST_LAYERS = 4096, PARALLAX_LAYER = -100 };

struct layer {
    const struct scene_node *node; /* NULL for the viewport's own canvas */
    size_t id;
    int number, sibling_index;
};

/* A root, a Camera2D or a CanvasModulate. */
struct member {
    struct canvas_node *item;
    size_t layer;
    const struct canvas_node *above; /* the parent that a top_level root has in the scene */
};

static bool is_layer(const struct scene_node *node) {
    return node_is(node, "CanvasLayer") || node_is(node, "ParallaxBackground");
}

bool canvas_nodes_know(const struct scene_node *node) {
    return node_is(node, "CanvasLayer") || canvas_node_knows(node);
}

static bool add_layer(struct canvas_nodes *nodes, const struct scene_node *node,
                      struct error *err) {
    struct layer layer = {node, nodes->layers.size / sizeof layer};
    if (layer.id > MOST_LAYERS)
        return resource_fail(node->resource, err, ERR_LIMIT, "is past the most, which is %d",
                             MOST_LAYERS);
    if (node && node->parent)
        for (const struct scene_node *at = node->parent->first_child; at != node;
             at = at->next_sibling)
            layer.sibling_index++;
    return buffer_append(&nodes->layers, &layer, sizeof layer) || fail_memory(err);
}

static bool load_item(struct canvas_nodes *nodes, struct assets *assets, struct scene_node *node,
                      struct canvas_position *position, struct error *err) {
    struct member member = {NULL, position->layer, position->item};
    bool is_root = !position->item || variant_bool(node_value(node, "top_level"), false);
    struct buffer *kind = node_is(node, "Camera2D")         ? &nodes->cameras
                          : node_is(node, "CanvasModulate") ? &nodes->tints
                                                            : NULL;
    if (!buffer_reserve(&nodes->roots, sizeof member))
        return fail_memory(err);
    bool ok = canvas_node_load(assets, node, is_root ? NULL : position->item, &member.item, err);
    position->item = member.item;
    if (is_root && member.item)
        buffer_append(&nodes->roots, &member, sizeof member);
    return ok && (!kind || buffer_append(kind, &member, sizeof member) || fail_memory(err));
}

bool canvas_nodes_load(struct canvas_nodes *nodes, struct assets *assets, struct scene_node *node,
                       struct canvas_position *position, struct error *err) {
    if (!nodes->layers.size && !add_layer(nodes, NULL, err))
        return false;
    if (canvas_node_is_one(node))
        return load_item(nodes, assets, node, position, err);
    position->item = NULL;
    if (!is_layer(node))
        return true;
    position->layer = nodes->layers.size / sizeof(struct layer);
    return add_layer(nodes, node, err);
}

void canvas_nodes_release(struct canvas_nodes *nodes) {
    struct member root;
    for (struct bytes rest = buffer_bytes(&nodes->roots); bytes_take(&rest, &root, sizeof root);)
        canvas_node_release(root.item);
    buffer_release(&nodes->layers);
    buffer_release(&nodes->roots);
    buffer_release(&nodes->cameras);
    buffer_release(&nodes->tints);
    buffer_release(&nodes->entries);
}

void canvas_nodes_set_sampling(struct canvas_nodes *nodes, const struct canvas_nodes *outer,
                               const struct variant *filter, const struct variant *repeat) {
    static const enum texture_filter filters[] = {FILTER_NEAREST, FILTER_LINEAR,
                                                  FILTER_LINEAR_MIPMAP, FILTER_NEAREST_MIPMAP};
    static const enum texture_repeat repeats[] = {REPEAT_DISABLED, REPEAT_ENABLED, REPEAT_MIRRORED};
    size_t which = (size_t)variant_int(filter, 1);
    nodes->filter = which < COUNT_OF(filters) ? filters[which] : outer->filter;
    which = (size_t)variant_int(repeat, 0);
    nodes->repeat = which < COUNT_OF(repeats) ? repeats[which] : outer->repeat;
}

/* A hidden layer hides only the items that are its own children. */
static bool is_shown_from_above(const struct member *root) {
    const struct scene_node *parent = root->item->node->parent;
    if (root->above)
        return root->above->is_visible;
    return !parent || !is_layer(parent) || variant_bool(node_value(parent, "visible"), true);
}

void canvas_nodes_place(struct canvas_nodes *nodes, double time) {
    struct canvas_node outside = {
        .transform = glms_mat4_identity(), .filter = nodes->filter, .repeat = nodes->repeat};
    struct member root;
    for (struct bytes rest = buffer_bytes(&nodes->roots); bytes_take(&rest, &root, sizeof root);) {
        outside.is_visible = is_shown_from_above(&root);
        control_layout(root.item, nodes->size, time);
        canvas_node_place(root.item, &outside, nodes->snaps_controls);
    }
}

/* The first camera that is enabled wins. */
static mat4s find_view(const struct canvas_nodes *nodes) {
    struct member camera;
    for (struct bytes rest = buffer_bytes(&nodes->cameras);
         bytes_take(&rest, &camera, sizeof camera);)
        if (canvas_bool(camera.item, "enabled", true))
            return camera_2d_view(camera.item, nodes->size);
    return glms_mat4_identity();
}

static vec4s find_tint(const struct canvas_nodes *nodes, size_t layer) {
    struct member tint;
    for (struct bytes rest = buffer_bytes(&nodes->tints); bytes_take(&rest, &tint, sizeof tint);)
        if (tint.layer == layer && tint.item->is_visible)
            return canvas_vec4(tint.item, "color", glms_vec4_one());
    return glms_vec4_one();
}

/* The editor saves the transform beside its parts, and it is the parts that get keyed. */
static mat4s layer_view(const struct scene_node *layer, mat4s camera, vec2s size) {
    const struct variant *offset = node_value(layer, "offset"), *scale = node_value(layer, "scale");
    mat4s own = variant_transform(node_value(layer, "transform"));
    if (offset || scale || canvas_rotation(layer) != 0)
        own = canvas_transform(variant_vec2(offset, (vec2s){0}), canvas_rotation(layer),
                               variant_vec2(scale, glms_vec2_one()), 0);
    if (!variant_bool(node_value(layer, "follow_viewport_enabled"), false))
        return own;
    float zoom = (float)variant_number(node_value(layer, "follow_viewport_scale"), 1);
    mat4s about_center =
        canvas_transform(glms_vec2_scale(size, (1 - zoom) / 2), 0, (vec2s){{zoom, zoom}}, 0);
    return glms_mat4_mul(about_center, glms_mat4_mul(camera, own));
}

static int compare_layers(const void *one, const void *other) {
    const struct layer *a = one, *b = other;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->sibling_index != b->sibling_index)
        return a->sibling_index - b->sibling_index;
    return (a->id > b->id) - (a->id < b->id);
}

static bool add_layer_items(struct canvas_nodes *nodes, const struct layer *layer, mat4s camera,
                            double time, struct canvas_list *list, struct error *err) {
    mat4s view = layer->node ? layer_view(layer->node, camera, nodes->size) : camera;
    view = glms_mat4_mul(canvas_transform(glms_vec2_zero(), 0, nodes->stretch, 0), view);
    struct canvas_order order = {&nodes->entries, view, nodes->visibility_layers,
                                 find_tint(nodes, layer->id)};
    buffer_clear(&nodes->entries);
    struct member root;
    for (struct bytes rest = buffer_bytes(&nodes->roots); bytes_take(&rest, &root, sizeof root);)
        if (root.layer == layer->id)
            canvas_order_visit(&order, root.item);
    return canvas_order_add(&order, time, list, err);
}

bool canvas_nodes_add(struct canvas_nodes *nodes, double time, struct canvas_list *list,
                      struct error *err) {
    struct layer *layers = (void *)nodes->layers.data;
    size_t count = nodes->layers.size / sizeof *layers;
    if (!count)
        return true;
    for (struct layer *layer = layers; layer < layers + count; layer++)
        if (layer->node)
            layer->number = variant_int(node_value(layer->node, "layer"),
                                        node_is(layer->node, "CanvasLayer") ? 1 : PARALLAX_LAYER);
    qsort(layers, count, sizeof *layers, compare_layers);
    mat4s camera = find_view(nodes);
    for (size_t i = 0; i < count; i++)
        if (!add_layer_items(nodes, &layers[i], camera, time, list, err))
            return false;
    return true;
}
