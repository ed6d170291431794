#include "renderer/scene/scene.h"

#include "renderer/scene/canvas_framing.h"
#include "renderer/scene/floor.h"
#include "renderer/scene/studio.h"

#include <cglm/cglm.h>

/* Texels across all that the camera sees, for a shadow that need not be Godot's. */
enum { FITTED_SHADOW_SIDE = 768 };

bool scene_build(struct scene *scene, struct error *err) {
    const struct staging *staging = &scene->staging;
    scene->viewport =
        (struct viewport){staging->width,      staging->height, staging->antialias,
                          staging->background, scene->backdrop, scene->subject->has_world};
    scene->viewport.fit = staging->fit;
    scene->viewport.quality = scene->quality;
    world_init(&scene->viewport.world);
    if (!scene->subject->has_world)
        return !scene->frames_canvas || canvas_framing_find(scene, err);
    return shot_find(scene, err) && (!staging->has_floor || floor_create(&scene->floor, err));
}

void scene_release(struct scene *scene) {
    if (scene->subject && scene->subject->release)
        scene->subject->release(scene->subject);
    viewport_release(&scene->viewport);
    mesh_release(&scene->floor);
}

struct moment scene_moment(const struct scene *scene, int frame) {
    const struct sequence *sequence = &scene->staging.sequence;
    return (struct moment){sequence_u(sequence, frame), sequence_time(sequence, frame)};
}

bool scene_update_subject(struct scene *scene, int frame, struct error *err) {
    world_clear(&scene->viewport.world);
    canvas_list_clear(&scene->viewport.canvas);
    return scene->subject->update(scene->subject, &scene->viewport, scene_moment(scene, frame),
                                  err);
}

bool scene_uses_staged_camera(const struct scene *scene) {
    const struct staged_camera *camera = &scene->staging.camera;
    return !scene->subject->has_camera || camera->has_position || camera->has_orbit;
}

static bool is_studio(const struct scene *scene) {
    return scene->lighting == LIGHTING_STUDIO;
}

static void linear_color(const struct animated *color, double u, vec3 linear) {
    vec4 srgb;
    animated_floats(color, u, srgb);
    for (int i = 0; i < 3; i++)
        linear[i] = color_to_linear(srgb[i]);
}

void scene_light_direction(const struct scene *scene, double u, vec3 direction) {
    if (is_studio(scene) && !scene->staging.light.has_direction) {
        studio_light_direction(direction);
        glm_vec3_rotate(direction, shot_first_azimuth(&scene->staging.camera), GLM_YUP);
    } else {
        animated_floats(&scene->staging.light.direction, u, direction);
    }
}

static void fit_shadow(const struct scene *scene, struct shadow *shadow) {
    shadow->is_smooth = true;
    shadow->resolution = FITTED_SHADOW_SIDE;
    shadow->split_count = 1;
    shadow->max_distance = (float)scene->shot.farthest;
    shadow->fade_start = 1;
    shadow->pancake_size = 0;
    shadow->normal_bias = 3;
}

static struct light staged_light(const struct scene *scene, double u) {
    const struct staged_light *staged = &scene->staging.light;
    struct light sun = light_defaults(LIGHT_DIRECTIONAL);
    vec3 direction;
    scene_light_direction(scene, u, direction);
    light_aim(&sun, direction);
    linear_color(&staged->color, u, sun.color);
    sun.energy = (float)animated_number(&staged->energy, u) * (is_studio(scene) ? STUDIO_KEY : 1);
    sun.shadow.is_on = staged->casts_shadows;
    if (is_studio(scene) || scene->staging.has_floor)
        fit_shadow(scene, &sun.shadow);
    return sun;
}

static void stage_environment(const struct scene *scene, double u, struct environment *out) {
    if (scene->environment)
        *out = *scene->environment;
    if (scene->lighting == LIGHTING_PLAIN)
        linear_color(&scene->staging.light.ambient, u, out->ambient.color);
    if (is_studio(scene)) {
        mat4 turn;
        glm_rotate_make(turn, shot_first_azimuth(&scene->staging.camera), GLM_YUP);
        mat3 rotation;
        glm_mat4_pick3(turn, rotation);
        glm_mat3_mul(rotation, out->sky.rotation, out->sky.rotation);
    }
}

static void place_subject(const struct staging *staging, int frame, struct world *world) {
    mat4 model;
    staging_model_matrix(staging, frame, model);
    for (size_t i = 0; i < world->item_count; i++)
        glm_mat4_mul(model, world->items[i].transform, world->items[i].transform);
    for (size_t i = 0; i < world->light_count; i++)
        glm_mat4_mul(model, world->lights[i].transform, world->lights[i].transform);
}

static bool stage_inputs(struct scene *scene, double u, const struct light *sun,
                         struct error *err) {
    for (struct viewport *input = scene->viewport.inputs; input; input = input->next_input) {
        if (!input->shares_world)
            continue;
        stage_environment(scene, u, &input->world.environment);
        if (!scene->subject->has_light && !world_add_light(&input->world, sun, err))
            return false;
    }
    return true;
}

bool scene_update(struct scene *scene, int frame, struct error *err) {
    struct world *world = &scene->viewport.world;
    double u = scene_moment(scene, frame).u;
    if (!scene_update_subject(scene, frame, err))
        return false;
    for (struct viewport *input = scene->viewport.inputs; input; input = input->next_input) {
        input->quality = scene->quality;
        world_fade_lights(&input->world);
    }
    if (!scene->subject->has_world) {
        if (scene->frames_canvas)
            canvas_framing_apply(scene);
        return true;
    }
    place_subject(&scene->staging, frame, world);
    if (scene_uses_staged_camera(scene))
        shot_camera(&scene->shot, &scene->staging.camera, u, &world->camera);
    world_fade_lights(world);
    stage_environment(scene, u, &world->environment);
    struct light sun = staged_light(scene, u);
    return (scene->subject->has_light || world_add_light(world, &sun, err)) &&
           stage_inputs(scene, u, &sun, err) &&
           (!scene->staging.has_floor || floor_add(scene, &sun, err));
}
