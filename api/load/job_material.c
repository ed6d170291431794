#include "api/load/job_material.h"

#include "api/job/uniform_fields.h"
#include "api/load/job_assets.h"
#include "api/load/job_texture.h"
#include "api/load/material_field.h"
#include "renderer/godot/material_property.h"

#include <string.h>

static bool is_main(const struct program *program, const char *name) {
    return program->kind == PROGRAM_CANVAS && strcmp(name, "main") == 0;
}

static int room(int side, int margin) {
    return side ? GREATER(side - 2 * margin, 1) : 0;
}

static bool load_sampler(struct assets *assets, struct field texture, const struct sampler *sampler,
                         struct slot *slot, struct error *err) {
    if (sampler->source != SOURCE_JOB)
        return field_fail(texture, err, ERR_BAD_VALUE,
                          "is filled by the scene, as its hint says; leave it out, and set "
                          "background to give the screen a picture");
    if (sampler->scalar != SCALAR_FLOAT)
        return field_fail(texture, err, ERR_BAD_VALUE,
                          "is a %s, and a sampler of integers cannot be given a texture; leave it "
                          "out",
                          sampler->type);
    if (sampler->is_unused) {
        warnings_add(assets->warnings, "%s has no effect: the shader never reads it", texture.path);
        return true;
    }
    return job_texture_load(assets, texture, 0, 0, slot, err) &&
           job_texture_check_shape(texture, slot, sampler->shape, err);
}

static bool load_texture(const struct job *job, struct assets *assets, struct field texture,
                         struct assembly *assembly, struct error *err) {
    const struct staging *staging = &job->staging;
    const struct program *program = assembly->material->program;
    if (is_main(program, texture.value->string))
        return job_texture_load(assets, texture, room(staging->width, staging->margin),
                                room(staging->height, staging->margin), &assembly->main, err) &&
               job_texture_check_shape(texture, &assembly->main, SAMPLER_2D, err);
    int index = program_find_sampler(program, texture.value->string);
    if (index < 0)
        return uniform_fields_stray(texture, true, program, assets->warnings, err);
    return load_sampler(assets, texture, &program->samplers[index],
                        &assembly->material->slots[index], err);
}

static bool load_textures(const struct job *job, struct assets *assets, struct assembly *assembly,
                          struct error *err) {
    const struct program *program = assembly->material->program;
    struct field textures = field_member(job->root, "textures");
    cJSON *member = NULL;
    cJSON_ArrayForEach (member, textures.value)
        if (!cJSON_IsNull(member) &&
            !load_texture(job, assets, field_child(textures, member, 0), assembly, err))
            return false;
    if (!assembly->main.texture && job->is_layer && job->effect &&
        job->effect->takes_what_is_under) {
        assembly->main.texture = assets->layer_texture(assets->layer_context, NULL, err);
        return assembly->main.texture;
    }
    for (int i = 0; i < program->sampler_count; i++)
        if (program->samplers[i].required && !assembly->main.texture)
            return field_refuse(field_member(textures, program->samplers[i].name),
                                "an image file, or an object such as {\"text\": \"Ada\"}", err);
    return true;
}

/* The names that the job's uniforms and textures give a value, then NULL; or NULL. */
static const char **overridden_names(struct field root, struct arena *arena) {
    const cJSON *groups[] = {field_member(root, "uniforms").value,
                             field_member(root, "textures").value};
    size_t most = (size_t)cJSON_GetArraySize(groups[0]) + (size_t)cJSON_GetArraySize(groups[1]);
    const char **names = arena_alloc(arena, most + 1, sizeof *names), **next = names;
    for (size_t i = 0; names && i < COUNT_OF(groups); i++) {
        const cJSON *member = NULL;
        cJSON_ArrayForEach (member, groups[i])
            if (!cJSON_IsNull(member))
                *next++ = member->string;
    }
    return names;
}

static bool create_material(const struct job *job, struct assets *assets, struct assembly *assembly,
                            struct error *err) {
    const char **overridden = overridden_names(job->root, &assets->arena);
    if (!overridden)
        return fail_memory(err);
    if (job->draws == DRAWS_MATERIAL)
        return material_field_load(job, assets, overridden, assembly, err);
    struct program *program = job->effect ? effect_program(job->effect, assets, err)
                                          : assets_shader(assets, job->root, err);
    if (!program)
        return false;
    assembly->material = material_create(program, &assets->arena);
    return assembly->material
               ? material_property_set_globals(assembly->material, overridden, assets, err)
               : fail_memory(err);
}

bool job_material_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                       struct error *err) {
    if (!create_material(job, assets, assembly, err))
        return false;
    struct material *material = assembly->material;
    if (!material)
        return true;
    if (!uniform_fields_read(field_member(job->root, "uniforms"), material->program, &assets->arena,
                             material->values, assets->warnings, err))
        return false;
    if (job->effect && job->effect->switches)
        material->switches = job->effect->switches(material, job->staging.antialias);
    /* A model's own colours may cut holes in it. */
    material->state.shapes_depth |= effect_wants_colors(job->effect, material);
    return load_textures(job, assets, assembly, err);
}
