#include "renderer/scene/material.h"

struct material *material_create(struct program *program, struct arena *arena) {
    struct material *material = arena_alloc(arena, 1, sizeof *material);
    struct animated *values = arena_alloc(arena, (size_t)program->uniform_count, sizeof *values);
    struct slot *slots = arena_alloc(arena, (size_t)program->sampler_count, sizeof *slots);
    if (!material || !values || !slots)
        return NULL;
    for (int i = 0; i < program->uniform_count; i++) {
        const struct uniform *uniform = &program->uniforms[i];
        if (!animated_constant(&values[i], uniform_size(uniform), uniform->defaults, arena))
            return NULL;
    }
    *material = (struct material){program, program->state, values, slots};
    return material;
}

struct animated *material_value(const struct material *material, const char *name) {
    int index = program_find_uniform(material->program, name);
    return index < 0 ? NULL : &material->values[index];
}

struct slot *material_slot(const struct material *material, const char *name) {
    int index = program_find_sampler(material->program, name);
    return index < 0 ? NULL : &material->slots[index];
}
