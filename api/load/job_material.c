#include "api/load/job_material.h"

#include "api/job/uniform_fields.h"
#include "api/load/job_assets.h"
#include "api/load/job_texture.h"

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
    *slot = (struct slot){0};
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
    for (int i = 0; i < program->sampler_count; i++)
        if (program->samplers[i].required && !assembly->main.texture)
            return field_refuse(field_member(textures, program->samplers[i].name),
                                "an image file, or an object such as {\"text\": \"Ada\"}", err);
    return true;
}

bool job_material_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                       struct error *err) {
    struct program *program = job->effect ? effect_program(job->effect, assets, err)
                                          : assets_shader(assets, job->root, err);
    if (!program)
        return false;
    struct material *material = assembly->material = material_create(program, &assets->arena);
    if (!material)
        return fail_memory(err);
    if (!uniform_fields_read(field_member(job->root, "uniforms"), program, &assets->arena,
                             material->values, assets->warnings, err))
        return false;
    if (job->effect && job->effect->switches)
        material->switches = job->effect->switches(material, job->staging.antialias);
    return load_textures(job, assets, assembly, err);
}
