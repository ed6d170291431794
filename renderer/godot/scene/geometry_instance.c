#include "renderer/godot/scene/geometry_instance.h"

#include "renderer/godot/material_resource.h"
#include "renderer/godot/scene/instance_uniforms.h"

#include <math.h>
#include <string.h>

static const char default_shader[] =
    "shader_type spatial;\n"
    "void vertex() { ROUGHNESS = 0.8; }\n"
    "void fragment() { ALBEDO = vec3(0.6); ROUGHNESS = 0.8; METALLIC = 0.2; }\n";

static struct material *default_material(struct assets *assets, struct error *err) {
    struct bytes source = {(const uint8_t *)default_shader, strlen(default_shader)};
    struct program *program = assets_program(assets, "", source, err);
    struct material *material = program ? material_create(program, &assets->arena) : NULL;
    if (program && !material)
        (void)fail_memory(err);
    return material;
}

static struct material *if_spatial(struct material *material) {
    return material && material->program->kind == PROGRAM_SPATIAL ? material : NULL;
}

bool geometry_instance_load(struct assets *assets, struct scene_node *node,
                            struct geometry_instance *instance, struct error *err) {
    struct material *override = NULL;
    if (!material_of_value(assets, node_value(node, "material_override"), &override, err) ||
        !material_of_value(assets, node_value(node, "material_overlay"), &instance->overlay, err))
        return false;
    instance->overlay = if_spatial(instance->overlay);
    instance->parameters = instance_uniforms_list(node, &assets->arena);
    if (!instance->parameters ||
        (*instance->parameters && !instance_uniforms_unshare(&instance->overlay, &assets->arena)))
        return fail_memory(err);
    for (int i = 0; i < instance->surface_count; i++) {
        struct material **material = &instance->surfaces[i].material;
        *material = if_spatial(override ? override : *material);
        if (!*material)
            *material = default_material(assets, err);
        if (!*material)
            return false;
        if (*instance->parameters && !instance_uniforms_unshare(material, &assets->arena))
            return fail_memory(err);
    }
    if (variant_int(node_value(node, "visibility_range_fade_mode"), 0) != 0)
        warnings_add(assets->warnings, "a 3D node's visibility range ends without its fade");
    return true;
}

static bool add_pass(const struct geometry_instance *instance, struct placed_node *placed,
                     struct instance_surface surface, int number, struct world *world,
                     struct error *err) {
    const struct scene_node *node = placed->node;
    instance_uniforms_set(surface.material, node, instance->parameters);
    struct world_item *item =
        world_add_item(world, surface.mesh, surface.material, placed->transform.raw, err);
    if (!item)
        return false;
    item->instance = number;
    item->keeps_winding = true;
    item->layers = (uint32_t)(int64_t)variant_number(node_value(node, "layers"), 1);
    item->casting =
        (enum shadow_casting)(variant_int(node_value(node, "cast_shadow"), CASTS_ON) & 3);
    item->sorting_offset = (float)variant_number(node_value(node, "sorting_offset"), 0);
    item->transparency =
        (float)fmin(fmax(variant_number(node_value(node, "transparency"), 0), 0), 1);
    item->range_begin = (float)variant_number(node_value(node, "visibility_range_begin"), 0);
    item->range_end = (float)variant_number(node_value(node, "visibility_range_end"), 0);
    item->sorts_by_origin = !variant_bool(node_value(node, "sorting_use_aabb_center"), true);
    return true;
}

bool geometry_instance_add(struct geometry_instance *instance, struct placed_node *placed,
                           struct world *world, struct error *err) {
    int number = (int)world->item_count;
    for (int i = 0; i < instance->surface_count; i++) {
        struct instance_surface own = instance->surfaces[i], over = {own.mesh, instance->overlay};
        if (!add_pass(instance, placed, own, number, world, err) ||
            (over.material && !add_pass(instance, placed, over, number, world, err)))
            return false;
    }
    return true;
}
