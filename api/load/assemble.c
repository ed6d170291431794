#include "api/load/assemble.h"

#include "api/job/doubts.h"
#include "api/job/uniform_fields.h"
#include "api/load/effect_rules.h"

#include <string.h>

static bool is_main(const struct program *program, const char *name) {
    return program->kind == PROGRAM_CANVAS && strcmp(name, "main") == 0;
}

static bool check_sampler(struct field texture, const struct sampler *sampler, struct error *err) {
    if (sampler->source != SOURCE_JOB)
        return field_fail(texture, err, ERR_BAD_VALUE,
                          "is filled by the scene, as its hint says; leave it out, and set "
                          "background to give the screen a picture");
    if (sampler->shape != SAMPLER_2D || sampler->scalar != SCALAR_FLOAT)
        return field_fail(texture, err, ERR_BAD_VALUE,
                          "is a %s, and only a sampler2D can be given a texture; leave it out",
                          sampler->type);
    return true;
}

static int room(int side, int margin) {
    return side ? GREATER(side - 2 * margin, 1) : 0;
}

static bool load_texture(struct job *job, struct assets *assets, struct field texture,
                         struct scene *scene, struct error *err) {
    const struct program *program = &scene->pipeline->program;
    const struct staging *staging = &job->staging;
    int index = program_find_sampler(program, texture.value->string);
    bool main = is_main(program, texture.value->string);
    if (index < 0 && !main)
        return uniform_fields_stray(texture, true, program, assets->warnings, err);
    if (index >= 0 && !check_sampler(texture, &program->samplers[index], err))
        return false;
    struct picture *picture =
        assets_picture(assets, job, texture, main ? room(staging->width, staging->margin) : 0,
                       main ? room(staging->height, staging->margin) : 0, err);
    if (index >= 0)
        scene->pictures[index] = picture;
    if (main)
        scene->main = picture;
    return picture;
}

static bool load_textures(struct job *job, struct assets *assets, struct scene *scene,
                          struct error *err) {
    const struct program *program = &scene->pipeline->program;
    struct field textures = field_member(job->root, "textures");
    cJSON *member = NULL;
    cJSON_ArrayForEach (member, textures.value)
        if (!cJSON_IsNull(member) &&
            !load_texture(job, assets, field_child(textures, member, 0), scene, err))
            return false;
    for (int i = 0; i < program->sampler_count; i++)
        if (program->samplers[i].required && !scene->pictures[i])
            return field_refuse(field_member(textures, program->samplers[i].name),
                                "an image file, or an object such as {\"text\": \"Ada\"}", err);
    return true;
}

static bool load_background(struct job *job, struct assets *assets, struct scene *scene,
                            struct error *err) {
    struct field background = field_member(job->root, "background");
    scene->has_background = field_present(background);
    if (!job->has_background_image)
        return true;
    scene->background =
        assets_picture(assets, job, background, job->staging.width, job->staging.height, err);
    return scene->background;
}

/* A camera that stands on its target, or a mesh of no size, would give blank frames. */
static bool check_view(const struct job *job, const struct staging *staging, struct error *err) {
    bool has_size = false;
    for (int frame = 0; frame < staging->sequence.frames; frame++) {
        double u = sequence_u(&staging->sequence, frame), eye[3], target[3], scale[3];
        animated_at(&staging->camera.position, u, eye);
        animated_at(&staging->camera.target, u, target);
        animated_at(&staging->model.scale, u, scale);
        has_size |= (scale[0] != 0) + (scale[1] != 0) + (scale[2] != 0) >= 2;
        if (hypot(hypot(eye[0] - target[0], eye[1] - target[1]), eye[2] - target[2]) < 1e-12)
            return field_fail(
                field_member(field_member(job->root, "camera"), "position"), err, ERR_BAD_VALUE,
                "is at camera.target in frame %d, so it looks nowhere; move it away", frame);
    }
    return has_size || field_fail(field_member(field_member(job->root, "model"), "scale"), err,
                                  ERR_NOTHING_TO_DRAW, "is zero in every frame; give it a size");
}

static bool stage_mesh(struct job *job, struct assets *assets, struct scene *scene,
                       struct error *err) {
    scene->model = assets_model(assets, job, err);
    if (!scene->model)
        return false;
    struct camera_framing framing = {0};
    bool is_automatic = !scene->staging.camera.has_position;
    if (is_automatic)
        framing = camera_frame(&scene->staging, scene->model->bounds);
    return check_view(job, &scene->staging, err) &&
           effect_rules_apply(job, is_automatic ? &framing : NULL, scene, assets->warnings, err);
}

bool assemble_scene(struct job *job, struct assets *assets, struct scene *scene,
                    struct error *err) {
    scene->pipeline = assets_pipeline(assets, job, err);
    if (!scene->pipeline)
        return false;
    const struct program *program = &scene->pipeline->program;
    struct arena *values = &job->values;
    scene->state = program->state;
    scene->uniforms = arena_alloc(values, (size_t)program->uniform_count, sizeof(struct animated));
    scene->pictures = arena_alloc(values, (size_t)program->sampler_count, sizeof(struct picture *));
    if (!scene->uniforms || !scene->pictures)
        return fail_memory(err);
    if (!uniform_fields_read(field_member(job->root, "uniforms"), program, values, scene->uniforms,
                             assets->warnings, err) ||
        !load_textures(job, assets, scene, err) ||
        !job_settle(job, scene->main ? &scene->main->texture : NULL, err) ||
        !load_background(job, assets, scene, err))
        return false;
    scene->staging = job->staging;
    doubts_raise(job, scene, assets->warnings);
    bool staged = program->kind == PROGRAM_SPATIAL
                      ? stage_mesh(job, assets, scene, err)
                      : effect_rules_apply(job, NULL, scene, assets->warnings, err);
    return staged && scene_build(scene, assets->warnings, err);
}
