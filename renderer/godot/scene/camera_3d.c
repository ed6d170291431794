#include "renderer/godot/scene/camera_3d.h"

#include "renderer/godot/environment_resource.h"

#include <cglm/cglm.h>

enum { GODOT_PERSPECTIVE, GODOT_ORTHOGONAL, GODOT_FRUSTUM };

static double number(const struct scene_node *node, const char *name, double fallback) {
    return variant_number(node_value(node, name), fallback);
}

void camera_3d_read(struct placed_node *placed, struct camera *camera) {
    const struct scene_node *node = placed->node;
    int projection = variant_int(node_value(node, "projection"), GODOT_PERSPECTIVE);
    *camera = camera_defaults();
    camera_place(camera, placed->transform.raw);
    camera->view[3][0] -= (float)number(node, "h_offset", 0);
    camera->view[3][1] -= (float)number(node, "v_offset", 0);
    camera->projection =
        projection == GODOT_ORTHOGONAL ? PROJECTION_ORTHOGONAL : PROJECTION_PERSPECTIVE;
    camera->keeps_width = variant_int(node_value(node, "keep_aspect"), 1) == 0;
    camera->size = number(node, "size", camera->size);
    camera->near = number(node, "near", camera->near);
    camera->far = number(node, "far", camera->far);
    camera->fov = projection == GODOT_FRUSTUM ? atan(camera->size / 2 / camera->near) * 360 / M_PI
                                              : number(node, "fov", camera->fov);
    camera->layers &= (uint32_t)variant_int(node_value(node, "cull_mask"), (int)camera->layers);
}

struct held_environment {
    const struct resource *resource;
    struct environment environment;
};

static bool warn_of_attributes(struct assets *assets, const struct scene_node *node,
                               struct error *err) {
    static const char *const names[] = {"attributes", "camera_attributes", "compositor"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct resource *held = NULL;
        if (!resource_follow(assets, node_value(node, names[i]), &held, err))
            return false;
        if (held && held->properties.count)
            resource_warn(held, assets->warnings, "is not applied");
    }
    if (node_value(node, "frustum_offset"))
        warnings_add(assets->warnings, "a Camera3D's frustum_offset is not applied");
    return true;
}

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct resource *resource = NULL;
    if (!warn_of_attributes(assets, node, err) ||
        !resource_follow(assets, node_value(node, "environment"), &resource, err))
        return false;
    if (!resource)
        return true;
    struct held_environment *held = node->loaded = arena_alloc(&assets->arena, 1, sizeof *held);
    if (!held)
        return fail_memory(err);
    held->resource = resource;
    return environment_of_resource(assets, resource, &held->environment, err);
}

const struct world_class environment_holder_class = {load};

void environment_holder_read(const struct scene_node *holder, struct environment *environment) {
    const struct held_environment *held = holder->loaded;
    *environment = held->environment;
    environment_read_values(held->resource, environment);
}
