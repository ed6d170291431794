#include "api/load/assemble.h"

#include "api/load/effect_rules.h"
#include "api/load/job_background.h"
#include "api/load/job_environment.h"
#include "api/load/job_layers.h"
#include "api/load/job_material.h"
#include "api/load/job_mesh.h"
#include "api/load/job_scene.h"
#include "api/load/job_warnings.h"
#include "renderer/godot/project_quality.h"
#include "renderer/scene/floor.h"
#include "renderer/scene/model_subject.h"
#include "renderer/scene/rectangle_subject.h"

#include <string.h>

enum { PANORAMA_HEIGHT = 512 };

static bool is_kind(const struct assembly *assembly, enum program_kind kind) {
    return assembly->material && assembly->material->program->kind == kind;
}

/* A sky alone is seen level, and all round it is twice as wide as high. */
static struct subject *sky_subject(struct staging *staging, struct assets *assets,
                                   struct error *err) {
    struct subject *subject = model_subject_of_mesh(NULL, NULL, &assets->arena, err);
    if (subject && staging->camera.projection == PROJECTION_PANORAMA) {
        subject->width = 2 * PANORAMA_HEIGHT;
        subject->height = PANORAMA_HEIGHT;
    }
    if (!staging->camera.has_orbit &&
        !animated_constant(&staging->camera.orbit, 2, NULL, &assets->arena)) {
        (void)fail_memory(err);
        return NULL;
    }
    return subject;
}

static bool load_framed_subject(const struct job *job, struct assets *assets,
                                struct assembly *assembly, struct error *err) {
    struct scene *scene = &assembly->scene;
    if (is_kind(assembly, PROGRAM_SKY))
        scene->subject = sky_subject(&scene->staging, assets, err);
    else if (scene->staging.camera.projection == PROJECTION_PANORAMA)
        return field_fail(field_member(field_member(job->root, "camera"), "projection"), err,
                          ERR_BAD_VALUE,
                          "is \"panorama\", which is for a sky shader or a sky material; give "
                          "perspective or orthogonal");
    else if (job->draws == DRAWS_SCENE)
        scene->subject = job_scene_load(job, assets, assembly, err);
    else
        scene->subject = job_mesh_load(job, assets, assembly, err);
    return scene->subject;
}

static double longest_animation(const struct material *material) {
    double seconds = 0;
    for (int i = 0; material && i < material->program->sampler_count; i++)
        if (texture_plays(material->slots[i].texture))
            seconds = fmax(seconds, texture_seconds(material->slots[i].texture));
    return seconds;
}

bool assemble_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                   struct job_defaults *own, struct error *err) {
    bool has_material = job->draws != DRAWS_MODEL && job->draws != DRAWS_SCENE;
    assembly->scene.staging = job->staging;
    if ((has_material && !job_material_load(job, assets, assembly, err)) ||
        (!is_kind(assembly, PROGRAM_CANVAS) && !load_framed_subject(job, assets, assembly, err)))
        return false;
    const struct subject *subject = assembly->scene.subject;
    const struct texture *main = assembly->main.texture;
    *own = (struct job_defaults){0};
    if (subject)
        *own = (struct job_defaults){subject->width, subject->height, subject->seconds};
    else if (main)
        *own = (struct job_defaults){main->image.width, main->image.height, texture_seconds(main)};
    if (own->seconds <= 0)
        own->seconds = longest_animation(assembly->material);
    return true;
}

/* It is made late, as it depends on the frame, and that on its texture. */
static bool make_rectangle(const struct job *job, struct assets *assets, struct assembly *assembly,
                           struct error *err) {
    struct scene *scene = &assembly->scene;
    struct rectangle_use use = {&scene->staging, assembly->material, assembly->main,
                                !job->is_layer &&
                                    !field_present(field_member(job->root, "background")),
                                effect_written(job->effect)};
    if (job->effect && job->effect->samples &&
        !(use.main.texture = job->effect->samples(use.material, use.main.texture, err)))
        return false;
    scene->subject = rectangle_subject_create(use, &assets->arena, err);
    return scene->subject;
}

static bool load_floor(struct assets *assets, struct scene *scene, struct error *err) {
    if (!scene->staging.has_floor)
        return true;
    struct bytes source = {(const uint8_t *)floor_shader, strlen(floor_shader)};
    struct program *program = assets_program(assets, "", source, err);
    if (program)
        scene->floor_material = material_create(program, &assets->arena);
    return program && (scene->floor_material || fail_memory(err));
}

/* A camera that stands on its target, or a mesh of no size, would give blank frames. */
static bool check_view(const struct job *job, const struct scene *scene, struct error *err) {
    const struct staging *staging = &scene->staging;
    bool has_size = false;
    for (int frame = 0; frame < staging->sequence.frames; frame++) {
        double u = sequence_u(&staging->sequence, frame), eye[3], target[3], scale[3];
        shot_eye(&scene->shot, &staging->camera, u, eye, target);
        animated_at(&staging->model.scale, u, scale);
        has_size |= (scale[0] != 0) + (scale[1] != 0) + (scale[2] != 0) >= 2;
        if (staging->camera.has_position &&
            hypot(hypot(eye[0] - target[0], eye[1] - target[1]), eye[2] - target[2]) < 1e-12)
            return field_fail(
                field_member(field_member(job->root, "camera"), "position"), err, ERR_BAD_VALUE,
                "is at camera.target in frame %d, so it looks nowhere; move it away", frame);
    }
    return has_size || field_fail(field_member(field_member(job->root, "model"), "scale"), err,
                                  ERR_NOTHING_TO_DRAW, "is zero in every frame; give it a size");
}

bool assemble_build(const struct job *job, struct assets *assets, struct assembly *assembly,
                    struct error *err) {
    struct scene *scene = &assembly->scene;
    if (!scene->subject && !make_rectangle(job, assets, assembly, err))
        return false;
    bool has_world = scene->subject->has_world;
    if (has_world &&
        (!project_quality_read(assets, &scene->quality, err) ||
         !job_environment_load(job, assets, assembly, err) || !load_floor(assets, scene, err)))
        return false;
    return scene_build(scene, err) && (!has_world || check_view(job, scene, err)) &&
           effect_rules_apply(job, assets, assembly, err) && job_scene_check(job, assembly, err) &&
           job_warnings_raise(job, assembly, assets->warnings, err);
}

/* A generated background takes the frame's size, and an animated one may give the job its length.
 */
static bool settle(const struct job *job, struct assets *assets, struct job_defaults own,
                   struct assembly *assembly, struct error *err) {
    struct scene *scene = &assembly->scene;
    if (scene->staging.sequence.frames || own.seconds > 0)
        return job_settle(job, own, &scene->staging, &assembly->plan, err) &&
               job_background_load(job, assets, scene, err);
    if (!job_settle_size(job, own, &scene->staging, err) ||
        !job_background_load(job, assets, scene, err))
        return false;
    own.seconds = job_background_seconds(scene);
    return job_settle(job, own, &scene->staging, &assembly->plan, err);
}

bool assemble(const struct job *job, struct assets *assets, struct assembly *assembly,
              struct error *err) {
    struct scene *scene = &assembly->scene;
    struct job_defaults own;
    if (job->draws == DRAWS_LAYERS)
        return job_layers_assemble(job, assets, assembly, err);
    return assemble_load(job, assets, assembly, &own, err) &&
           settle(job, assets, own, assembly, err) &&
           job_background_place(job, scene, assets->warnings, err) &&
           assemble_build(job, assets, assembly, err);
}

void assembly_release(struct assembly *assembly) {
    stack_release(&assembly->stack);
    scene_release(&assembly->scene);
}
