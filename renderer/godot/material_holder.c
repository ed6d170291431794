#include "renderer/godot/material_holder.h"

#include "renderer/godot/material_resource.h"

/* Of a node or of a mesh, in the order in which they win. */
static const struct variant *own_material(const struct resource *holder) {
    const struct variant *candidates[] = {
        resource_value(holder, "material_override"),
        resource_value(holder, "surface_material_override/0"),
        resource_value(holder, "material"),
        variant_member(variant_item(resource_value(holder, "_surfaces"), 0), "material"),
        resource_value(holder, "sky_material"),
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (variant_is(candidates[i], VARIANT_REFERENCE))
            return candidates[i];
    return NULL;
}

bool material_holder_find(struct assets *assets, const struct resource *holder,
                          const struct resource **out, struct error *err) {
    if (material_resource_is_drawn(holder)) {
        *out = holder;
        return true;
    }
    const struct resource *mesh = NULL;
    const struct variant *material = own_material(holder);
    if (!material && !resource_child(assets, holder, "mesh", &mesh, err))
        return false;
    if (!material)
        material = own_material(mesh);
    return resource_follow(assets, material ? material : resource_value(holder, "material_overlay"),
                           out, err);
}
