#include "renderer/godot/material_holder.h"

#include "renderer/godot/material_resource.h"

#include <string.h>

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

static bool prepend(struct listed_material row, struct arena *arena,
                    const struct listed_material **list, struct error *err) {
    row.next = *list;
    *list = row.name ? arena_copy(arena, &row, sizeof row) : NULL;
    return *list || fail_memory(err);
}

bool material_holder_list(const struct resource *resource, struct arena *arena,
                          const struct listed_material **out, struct error *err) {
    const struct resource_text *text = resource->text;
    *out = NULL;
    if (!text)
        return true;
    bool ok = !material_resource_is_drawn(&text->main) ||
              prepend((struct listed_material){text->main.path, text->main.type}, arena, out, err);
    for (const struct reference *each = text->last_reference; ok && each; each = each->earlier) {
        if (each->inner ? !material_resource_is_drawn(each->inner)
                        : strcmp(each->type, "Material") != 0)
            continue;
        const char *name =
            each->inner ? arena_printf(arena, "%s::%s", each->from, each->inner->id) : each->name;
        ok = prepend((struct listed_material){name, each->type, each}, arena, out, err);
    }
    return ok;
}
