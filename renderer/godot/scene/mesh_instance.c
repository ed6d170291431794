/* MeshInstance3D. */
#include "renderer/godot/material_resource.h"
#include "renderer/godot/mesh_resource.h"
#include "renderer/godot/scene/geometry_instance.h"

#include <stdio.h>

static bool load_surface(struct assets *assets, const struct scene_node *node, int index,
                         const struct mesh_surface *own, struct instance_surface *surface,
                         struct error *err) {
    char name[48];
    snprintf(name, sizeof name, "surface_material_override/%d", index);
    const struct variant *override = node_value(node, name);
    surface->mesh = own->mesh;
    if (variant_is(node_value(node, "material_override"), VARIANT_REFERENCE))
        return true;
    return variant_is(override, VARIANT_REFERENCE)
               ? material_of_value(assets, override, &surface->material, err)
               : material_of_resource(assets, own->material, &surface->material, err);
}

static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct resource *mesh = NULL;
    struct mesh_surfaces own;
    if (!resource_follow(assets, node_value(node, "mesh"), &mesh, err) ||
        !mesh_of_resource(assets, mesh, &own, err))
        return false;
    struct geometry_instance *instance = arena_alloc(&assets->arena, 1, sizeof *instance);
    struct instance_surface *surfaces =
        arena_alloc(&assets->arena, (size_t)own.count, sizeof *surfaces);
    if (!instance || !surfaces)
        return fail_memory(err);
    *instance = (struct geometry_instance){surfaces, own.count};
    node->loaded = instance;
    for (int i = 0; i < own.count; i++)
        if (!load_surface(assets, node, i, &own.list[i], &surfaces[i], err))
            return false;
    return geometry_instance_load(assets, node, instance, err);
}

static bool add(struct placed_node *placed, struct world *world, struct error *err) {
    return geometry_instance_add(placed->node->loaded, placed, world, err);
}

const struct world_class mesh_instance_class = {load, NULL, add};
