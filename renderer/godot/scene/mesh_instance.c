/* MeshInstance3D. */
#include "renderer/godot/material_resource.h"
#include "renderer/godot/scene/deformer.h"
#include "renderer/godot/scene/geometry_instance.h"

#include <stdio.h>

struct mesh_instance {
    struct geometry_instance geometry;
    struct deformer *deformer; /* or NULL */
};

static bool load_surface(struct assets *assets, const struct scene_node *node, int index,
                         const struct mesh_surface *own, struct instance_surface *surface,
                         struct error *err) {
    char name[48];
    snprintf(name, sizeof name, "surface_material_override/%d", index);
    const struct variant *override = node_value(node, name);
    surface->mesh = own->mesh;
    if (variant_is(node_value(node, "material_override"), VARIANT_REFERENCE))
        return true;
    return material_of_value(assets,
                             variant_is(override, VARIANT_REFERENCE) ? override : own->material,
                             &surface->material, err);
}

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct resource *mesh = NULL;
    struct mesh_surfaces own;
    if (!resource_follow(assets, node_value(node, "mesh"), &mesh, err) ||
        !mesh_of_resource(assets, mesh, &own, err))
        return false;
    struct mesh_instance *instance = arena_alloc(&assets->arena, 1, sizeof *instance);
    struct instance_surface *surfaces =
        arena_alloc(&assets->arena, (size_t)own.count, sizeof *surfaces);
    if (!instance || !surfaces)
        return fail_memory(err);
    instance->geometry = (struct geometry_instance){surfaces, own.count};
    node->loaded = instance;
    if (!deformer_create(assets, node, &own, &instance->deformer, err))
        return false;
    for (int i = 0; i < own.count; i++)
        if (!load_surface(assets, node, i, &own.list[i], &surfaces[i], err))
            return false;
    return geometry_instance_load(assets, node, &instance->geometry, err);
}

static void release(struct scene_node *node) {
    struct mesh_instance *instance = node->loaded;
    if (instance->deformer)
        deformer_release(instance->deformer);
}

static bool add(struct placed_node *placed, struct world *world, struct error *err) {
    struct mesh_instance *instance = placed->node->loaded;
    if (instance->deformer)
        deformer_update(instance->deformer);
    return geometry_instance_add(&instance->geometry, placed, world, err);
}

const struct world_class mesh_instance_class = {load, release, add};
