#include "renderer/godot/scene/geometry_instance.h"

#include "renderer/godot/material_property.h"
#include "renderer/godot/material_resource.h"

#include <string.h>

#define PARAMETER "instance_shader_parameters/"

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

static bool is_parameter(const char *name) {
    return strncmp(name, PARAMETER, strlen(PARAMETER)) == 0;
}

static const char **list_parameters(const struct scene_node *node, struct arena *arena) {
    const struct properties *properties = &node->resource->properties;
    size_t room = properties->count + 1, count = 0;
    for (const struct override *each = node->overrides; each; each = each->next)
        room++;
    const char **names = arena_alloc(arena, room, sizeof *names);
    for (size_t i = 0; names && i < properties->count; i++)
        if (is_parameter(properties->list[i].name))
            names[count++] = properties->list[i].name;
    for (const struct override *each = node->overrides; names && each; each = each->next)
        if (is_parameter(each->name))
            names[count++] = each->name;
    return names;
}

/* The copy has instance uniforms of its own, and shares the numbers of all others. */
static bool unshare_passes(struct material **link, struct arena *arena) {
    for (; *link; link = &(*link)->next_pass) {
        const struct program *program = (*link)->program;
        size_t size = (size_t)program->uniform_count * sizeof(struct animated);
        struct material *copy = arena_copy(arena, *link, sizeof **link);
        struct animated *values = arena_copy(arena, (*link)->values, size);
        if (!copy || !values)
            return false;
        copy->values = values;
        *link = copy;
        for (int i = 0; i < program->uniform_count; i++) {
            const struct uniform *uniform = &program->uniforms[i];
            if (uniform->scope && strcmp(uniform->scope, "instance") == 0 &&
                !animated_constant(&values[i], values[i].size, uniform->defaults, arena))
                return false;
        }
    }
    return true;
}

static void warn_of_settings(const struct scene_node *node, struct warnings *warnings) {
    static const char *const names[] = {"transparency", "visibility_range_begin",
                                        "visibility_range_end"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (variant_number(node_value(node, names[i]), 0) > 0)
            warnings_add(warnings, "a 3D node's %s is not applied", names[i]);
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
    instance->parameters = list_parameters(node, &assets->arena);
    if (!instance->parameters ||
        (*instance->parameters && !unshare_passes(&instance->overlay, &assets->arena)))
        return fail_memory(err);
    for (int i = 0; i < instance->surface_count; i++) {
        struct material **material = &instance->surfaces[i].material;
        *material = if_spatial(override ? override : *material);
        if (!*material)
            *material = default_material(assets, err);
        if (!*material)
            return false;
        if (*instance->parameters && !unshare_passes(material, &assets->arena))
            return fail_memory(err);
    }
    warn_of_settings(node, assets->warnings);
    return true;
}

static bool add_pass(const struct geometry_instance *instance, struct placed_node *placed,
                     struct instance_surface surface, int number, struct world *world,
                     struct error *err) {
    const struct scene_node *node = placed->node;
    for (const char **name = instance->parameters; *name; name++)
        for (struct material *pass = surface.material; pass; pass = pass->next_pass)
            material_property_set_numbers(pass, *name, node_value(node, *name));
    struct world_item *item =
        world_add_item(world, surface.mesh, surface.material, placed->transform.raw, err);
    if (!item)
        return false;
    item->instance = number;
    item->layers = (uint32_t)(int64_t)variant_number(node_value(node, "layers"), 1);
    item->casting =
        (enum shadow_casting)(variant_int(node_value(node, "cast_shadow"), CASTS_ON) & 3);
    item->sorting_offset = (float)variant_number(node_value(node, "sorting_offset"), 0);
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
