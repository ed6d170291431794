#include "renderer/godot/mesh_resource.h"

#include "renderer/godot/mesh_primitive.h"

bool mesh_of_resource(struct assets *assets, const struct resource *resource,
                      struct mesh_surfaces *out, struct error *err) {
    *out = (struct mesh_surfaces){0};
    if (!resource)
        return true;
    if (!mesh_primitive_is_one(resource)) {
        resource_warn(resource, assets->warnings, "is left out: such a mesh is not drawn");
        return true;
    }
    *out = (struct mesh_surfaces){arena_alloc(&assets->arena, 1, sizeof *out->list), 1};
    if (!out->list)
        return fail_memory(err);
    out->list->mesh = mesh_primitive_load(assets, resource, err);
    return out->list->mesh &&
           resource_child(assets, resource, "material", &out->list->material, err);
}
