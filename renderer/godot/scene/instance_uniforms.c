#include "renderer/godot/scene/instance_uniforms.h"

#include "renderer/godot/material_property.h"

#include <string.h>

#define PARAMETER "instance_shader_parameters/"

static bool is_parameter(const char *name) {
    return strncmp(name, PARAMETER, strlen(PARAMETER)) == 0;
}

const char **instance_uniforms_list(const struct scene_node *node, struct arena *arena) {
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

bool instance_uniforms_unshare(struct material **link, struct arena *arena) {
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

void instance_uniforms_set(struct material *material, const struct scene_node *node,
                           const char **names) {
    for (; *names; names++)
        for (struct material *pass = material; pass; pass = pass->next_pass)
            material_property_set_numbers(pass, *names, node_value(node, *names));
}
