#include "renderer/godot/mesh_resource.h"

#include "renderer/godot/importer/importer.h"
#include "renderer/godot/mesh_arrays.h"
#include "renderer/godot/mesh_primitive.h"

#include <stdio.h>

static bool of_primitive(struct assets *assets, const struct resource *resource,
                         struct mesh_surfaces *out, struct error *err) {
    *out = (struct mesh_surfaces){arena_alloc(&assets->arena, 1, sizeof *out->list), 1};
    if (!out->list)
        return fail_memory(err);
    out->list->material = resource_value(resource, "material");
    out->list->mesh = mesh_primitive_load(assets, resource, err);
    return out->list->mesh;
}

static const struct variant *material_at(const struct resource *resource, int index) {
    char name[48];
    snprintf(name, sizeof name, "surface_%d/material", index);
    const struct variant *own = resource_value(resource, name);
    const struct variant *surface =
        variant_item(resource_value(resource, "_surfaces"), (size_t)index);
    return own ? own : variant_member(surface, "material");
}

static bool of_arrays(struct assets *assets, const struct resource *resource,
                      struct mesh_surfaces *out, struct error *err) {
    struct surface_list list;
    if (resource->imported) {
        list = *(const struct surface_list *)resource->imported;
    } else {
        const struct model *model = mesh_arrays_load(assets, resource, err);
        if (!model)
            return false;
        list = (struct surface_list){model->surfaces, model->surface_count};
    }
    *out =
        (struct mesh_surfaces){arena_alloc(&assets->arena, (size_t)list.count, sizeof *out->list),
                               list.count, resource_value(resource, "_blend_shape_names")};
    for (int i = 0; out->list && i < list.count; i++)
        out->list[i] = (struct mesh_surface){&list.surfaces[i].mesh, material_at(resource, i),
                                             &list.surfaces[i]};
    return out->list || fail_memory(err);
}

bool mesh_of_resource(struct assets *assets, const struct resource *resource,
                      struct mesh_surfaces *out, struct error *err) {
    *out = (struct mesh_surfaces){0};
    if (!resource)
        return true;
    if (resource->file && !(resource = importer_mesh(assets, resource->file, err)))
        return false;
    if (resource_is(resource, "ArrayMesh"))
        return of_arrays(assets, resource, out, err);
    if (mesh_primitive_is_one(resource))
        return of_primitive(assets, resource, out, err);
    resource_warn(resource, assets->warnings, "is left out: such a mesh is not drawn");
    return true;
}
