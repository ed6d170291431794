#include "renderer/godot/material_classes.h"
#include "renderer/godot/material_property.h"

#include <string.h>

static struct program *compile(struct assets *assets, const struct resource *shader,
                               struct error *err) {
    if (shader->file)
        return assets_program(assets, shader->file->path, shader->file->bytes, err);
    const char *code = resource_string(shader, "code", "");
    const char *path =
        arena_printf(&assets->arena, "%s%s%s", shader->path, *shader->id ? "::" : "", shader->id);
    if (!path)
        (void)fail_memory(err);
    else if (!*code && resource_is(shader, "VisualShader"))
        resource_error(shader, err, ERR_BAD_FILE,
                       "has only its graph, as Godot 4.6 saves it, and no code; in Godot's "
                       "inspector, right-click the shader, choose Convert to Shader, and save");
    else if (!*code)
        resource_error(shader, err, ERR_BAD_FILE, "has no code");
    else
        return assets_program(assets, path, (struct bytes){(const uint8_t *)code, strlen(code)},
                              err);
    return NULL;
}

/* A VisualShader's code names the sampler of a node by its stage and number: tex_frg_4. Gives that
 * node's property, or NULL. */
static const struct variant *node_of_sampler(struct assets *assets, const struct resource *shader,
                                             const char *sampler) {
    static const char *const stages[][2] = {
        {"_vtx_", "vertex"}, {"_frg_", "fragment"}, {"_lgt_", "light"}, {"_sky_", "sky"}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const char *mark = strstr(sampler, stages[i][0]);
        const char *name = mark ? arena_printf(&assets->arena, "nodes/%s/%s/node", stages[i][1],
                                               mark + strlen(stages[i][0]))
                                : NULL;
        if (name)
            return resource_value(shader, name);
    }
    return NULL;
}

static bool set_node_textures(struct assets *assets, const struct resource *shader,
                              const char *const *later, struct material *material,
                              struct error *err) {
    static const char *const holders[] = {"texture", "cube_map", "texture_array"};
    for (int i = 0; i < material->program->sampler_count; i++) {
        const char *name = material->program->samplers[i].name;
        const struct resource *node = NULL;
        if (!material_property_is_listed(later, name) &&
            !resource_follow(assets, node_of_sampler(assets, shader, name), &node, err))
            return false;
        for (size_t k = 0; k < COUNT_OF(holders); k++) {
            const struct variant *texture = resource_value(node, holders[k]);
            if (texture && !material_property_set(material, name, texture, assets, err))
                return false;
        }
    }
    return true;
}

static bool is_canvas_texture(const struct program *program, const char *name) {
    return program->kind == PROGRAM_CANVAS &&
           (strcmp(name, "main") == 0 || strcmp(name, "SPECULAR_SHININESS_TEXTURE") == 0);
}

/* A ShaderMaterial's have a prefix, which tells them from its own properties. */
static bool set_parameters(struct assets *assets, const struct resource *resource, bool has_prefix,
                           const char *const *later, struct material *material, struct error *err) {
    for (size_t i = 0; i < resource->properties.count; i++) {
        const struct property *property = &resource->properties.list[i];
        const char *slash = strchr(property->name, '/');
        if (has_prefix == (slash != NULL) &&
            !material_property_is_listed(later, slash ? slash + 1 : property->name) &&
            !material_property_set(material, property->name, &property->value, assets, err))
            return false;
    }
    return true;
}

/* A sampler that reads white for want of a texture is most often one that a script fills. */
static void warn_of_unset(struct assets *assets, const struct resource *resource,
                          const char *const *later, const struct material *material) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    const struct program *program = material->program;
    for (int i = 0; i < program->sampler_count; i++) {
        const struct sampler *sampler = &program->samplers[i];
        if (sampler->source == SOURCE_JOB && !sampler->is_unused && !sampler->is_global &&
            !material->slots[i].texture && !material->slots[i].elements &&
            memcmp(sampler->unset, white, sizeof white) == 0 &&
            !is_canvas_texture(program, sampler->name) &&
            !material_property_is_listed(later, sampler->name))
            resource_warn(
                resource, assets->warnings,
                "has no texture for %.64s, so it reads white; no script is run to set one",
                sampler->name);
    }
}

/* As the editor saves a new one, for a script to fill. */
static bool is_empty(const struct resource *shader) {
    return !shader->file && strcmp(shader->type, "Shader") == 0 &&
           !*resource_string(shader, "code", "");
}

bool shader_material_load(struct assets *assets, const struct resource *resource,
                          const char *const *later, struct material **out, struct error *err) {
    const struct resource *shader = NULL;
    if (!resource_child(assets, resource, "shader", &shader, err))
        return false;
    if (!shader || is_empty(shader)) {
        resource_warn(resource, assets->warnings, "is left out: it has no shader");
        return true;
    }
    struct program *program = compile(assets, shader, err);
    if (!program)
        return false;
    struct material *material = material_create(program, &assets->arena);
    if (!material)
        return fail_memory(err);
    if (!material_property_set_globals(material, later, assets, err) ||
        !set_node_textures(assets, shader, later, material, err) ||
        !set_parameters(assets, resource, true, later, material, err))
        return false;
    warn_of_unset(assets, resource, later, material);
    *out = material;
    return true;
}

bool material_load_from_code(struct assets *assets, const struct resource *resource,
                             const char *code, const char *const *later, struct material **out,
                             struct error *err) {
    if (!code)
        return fail_memory(err);
    struct program *program =
        assets_program(assets, "", (struct bytes){(const uint8_t *)code, strlen(code)}, err);
    if (!program)
        return false;
    *out = material_create(program, &assets->arena);
    return *out ? set_parameters(assets, resource, false, later, *out, err) : fail_memory(err);
}
