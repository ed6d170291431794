#include "renderer/godot/standard_material.h"

#include "renderer/assets/assets.h"
#include "renderer/godot/standard_property.h"
#include "renderer/godot/standard_shader.h"

#include <stdio.h>
#include <string.h>

static struct program *compile(const struct standard_material *standard, struct assets *assets,
                               struct error *err) {
    struct buffer text = {0};
    struct program *program = NULL;
    standard_shader_write(standard, &text);
    if (text.failed)
        (void)fail_memory(err);
    else
        program = assets_program(assets, "", buffer_bytes(&text), err);
    buffer_release(&text);
    return program;
}

static void set_transform(struct material *material, const char *sampler,
                          const struct standard_map *map) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s_transform", sampler);
    const struct animated *value = material_value(material, name);
    double c = cosf(map->rotation), s = sinf(map->rotation);
    double columns[3][3] = {{c * map->scale[0], -s * map->scale[0], 0},
                            {s * map->scale[1], c * map->scale[1], 0},
                            {map->offset[0], map->offset[1], 1}};
    if (value)
        memcpy(value->keys[0].value, columns, sizeof columns);
}

static void fill(struct material *material, const struct standard_material *standard) {
    const struct program *program = material->program;
    material->priority = standard->render_priority;
    for (int i = 0; i < program->uniform_count; i++) {
        double numbers[4];
        int count = standard_property_get(standard, program->uniforms[i].name, numbers);
        memcpy(material->values[i].keys[0].value, numbers, (size_t)count * sizeof *numbers);
    }
    for (enum standard_texture each = 0; each < STANDARD_TEXTURE_COUNT; each++) {
        const struct standard_map *map = &standard->maps[each];
        struct slot *slot = material_slot(material, standard_texture_name(each));
        if (!slot)
            continue;
        slot->texture = map->texture;
        slot->filter = standard_shader_filter(standard, each);
        slot->repeat = standard_shader_repeat(standard, map);
        set_transform(material, standard_texture_name(each), map);
    }
}

/* Draws the outline or the x-ray wherever the material itself has not marked the stencil. */
static struct standard_material stencil_pass(const struct standard_material *standard) {
    bool is_outline = standard->stencil_mode == STENCIL_MODE_OUTLINE;
    struct standard_material pass = standard_material_defaults();
    pass.render_priority = standard->render_priority + 1;
    pass.shading_mode = SHADING_UNSHADED;
    pass.transparency = TRANSPARENCY_ALPHA;
    pass.albedo_color = standard->stencil_color;
    pass.no_depth_test = !is_outline;
    pass.grow = is_outline;
    pass.grow_amount = standard->stencil_outline_thickness;
    pass.stencil_mode = STENCIL_MODE_CUSTOM;
    pass.stencil_flags = STENCIL_FLAG_READ | (is_outline ? STENCIL_FLAG_WRITE : 0);
    pass.stencil_compare = COMPARE_NOT_EQUAL;
    pass.stencil_reference = standard->stencil_reference;
    return pass;
}

static struct material *build_pass(const struct standard_material *standard, struct assets *assets,
                                   struct error *err) {
    struct program *program = compile(standard, assets, err);
    if (!program)
        return NULL;
    struct material *material = material_create(program, &assets->arena);
    if (material)
        fill(material, standard);
    else
        (void)fail_memory(err);
    return material;
}

struct material *standard_material_build(const struct standard_material *standard,
                                         struct assets *assets, struct error *err) {
    struct material *material = build_pass(standard, assets, err);
    if (!material || !standard_material_has_stencil_pass(standard))
        return material;
    struct standard_material pass = stencil_pass(standard);
    material->next_pass = build_pass(&pass, assets, err);
    return material->next_pass ? material : NULL;
}
