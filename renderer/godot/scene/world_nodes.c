#include "renderer/godot/scene/world_nodes.h"

#include "renderer/godot/scene/camera_3d.h"

static const struct {
    const char *type;
    const struct world_class *class;
} classes[] = {
    {"MeshInstance3D", &mesh_instance_class}, {"SoftBody3D", &mesh_instance_class},
    {"Sprite3D", &sprite_3d_class},           {"DirectionalLight3D", &light_3d_class},
    {"OmniLight3D", &light_3d_class},         {"SpotLight3D", &light_3d_class},
    {"Camera3D", &environment_holder_class},  {"WorldEnvironment", &environment_holder_class},
    {"Skeleton3D", &skeleton_3d_class},       {"BoneAttachment3D", &bone_attachment_class},
};

static const struct world_class *class_of(const struct scene_node *node) {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (node_is(node, classes[i].type))
            return classes[i].class;
    return NULL;
}

bool world_nodes_know(const struct scene_node *node) {
    return class_of(node);
}

bool world_nodes_load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct world_class *class = class_of(node);
    return !class || !class->load || class->load(assets, node, err);
}

void world_nodes_release(struct scene_node *node) {
    const struct world_class *class = class_of(node);
    if (class && class->release && node->loaded)
        class->release(node);
}

static bool has_own_world(const struct scene_node *node) {
    return node_is(node, "SubViewport") &&
           (variant_bool(node_value(node, "own_world_3d"), false) ||
            variant_is(node_value(node, "world_3d"), VARIANT_REFERENCE));
}

/* The last camera that is marked current wins, else the first. */
static void survey_own(struct scene_node *node, struct world_view *view) {
    view->has_nodes |= node_3d_is_one(node);
    view->has_light |= class_of(node) == &light_3d_class || node_is(node, "WorldEnvironment");
    if (node_is(node, "Camera3D") &&
        (!view->camera || variant_bool(node_value(node, "current"), false)))
        view->camera = node;
    for (struct scene_node *child = node->first_child; child; child = child->next_sibling)
        if (!node_is(child, "SubViewport"))
            survey_own(child, view);
}

static struct scene_node *find_environment(struct scene_node *node) {
    struct scene_node *found = node_is(node, "WorldEnvironment") && node->loaded ? node : NULL;
    for (struct scene_node *child = node->first_child; child && !found; child = child->next_sibling)
        found = has_own_world(child) ? NULL : find_environment(child);
    return found;
}

struct world_view world_nodes_survey(struct scene_node *viewport) {
    struct world_view view = {viewport};
    while (view.top->parent && !has_own_world(view.top))
        view.top = view.top->parent;
    survey_own(viewport, &view);
    view.environment =
        view.camera && view.camera->loaded ? view.camera : find_environment(view.top);
    return view;
}

static bool add_below(const struct world_view *view, struct scene_node *node,
                      const struct placed_node *parent, struct world *world, struct error *err) {
    struct placed_node placed = node_3d_place(node, parent);
    const struct world_class *class = class_of(node);
    if (class && class->place && node->loaded)
        class->place(&placed, parent);
    if (node == view->camera)
        camera_3d_read(&placed, &world->camera);
    if (class && class->add && placed.is_visible && !class->add(&placed, world, err))
        return false;
    for (struct scene_node *child = node->first_child; child; child = child->next_sibling)
        if (!has_own_world(child) && !add_below(view, child, &placed, world, err))
            return false;
    return true;
}

bool world_nodes_add(const struct world_view *view, struct world *world, struct error *err) {
    if (view->environment)
        environment_holder_read(view->environment, &world->environment);
    return add_below(view, view->top, NULL, world, err);
}
