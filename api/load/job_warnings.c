#include "api/load/job_warnings.h"

#include "api/job/layer_fields.h"
#include "renderer/scene/bounds.h"

#include <cglm/cglm.h>

/* A glow is a few times as bright as white, and seldom more than this. */
enum { BRIGHTEST_MEANT = 32 };

static bool has(const struct job *job, const char *object, const char *key) {
    return field_present(field_member(object ? field_member(job->root, object) : job->root, key));
}

static void warn_of_keys(const struct job *job, const char *const *keys, const char *where,
                         struct warnings *warnings) {
    for (; *keys; keys++)
        if (has(job, NULL, *keys))
            warnings_add(warnings, "%s has no effect %s", field_member(job->root, *keys).path,
                         where);
}

static void check_2d_scene(const struct job *job, struct warnings *warnings) {
    static const char *const keys[] = {"light", "environment", "views", "floor", NULL};
    warn_of_keys(job, keys, "in a 2D scene", warnings);
    if (cJSON_GetArraySize(field_member(job->root, "camera").value) > has(job, "camera", "fill"))
        warnings_add(warnings, "of camera, only fill has an effect in a 2D scene");
}

static void check_idle_keys(const struct job *job, const struct assembly *assembly,
                            struct warnings *warnings) {
    static const char *const flat_keys[] = {"margin", "modulate", NULL};
    static const char *const world_keys[] = {"camera", "light", "environment", "views", NULL};
    static const char *const mesh_keys[] = {"mesh", "model", "animation", "hide", "floor", NULL};
    static const char *const material_keys[] = {"uniforms", "textures", NULL};
    const struct material *material = assembly->material;
    static const char *const staged_keys[] = {"mesh", "model", "margin", "modulate", NULL};
    if (job->draws != DRAWS_SCENE)
        warn_of_keys(job, (const char *const[]){"set", NULL}, "without a scene", warnings);
    if (job->draws == DRAWS_SCENE) {
        warn_of_keys(job, staged_keys, "on a scene; change its nodes with set", warnings);
        if (!assembly->scene.subject->has_world)
            check_2d_scene(job, warnings);
    } else if (assembly->scene.subject->has_world) {
        warn_of_keys(job, flat_keys, "in a 3D scene", warnings);
    } else {
        warn_of_keys(job, mesh_keys, "in a 2D scene", warnings);
        warn_of_keys(job, world_keys, "in a 2D scene", warnings);
    }
    if (!material)
        warn_of_keys(job, material_keys, "without an effect, a shader or a material", warnings);
    else if (material->program->kind == PROGRAM_SKY)
        warn_of_keys(job, mesh_keys, "on a sky; to light a mesh with it, make it environment.sky",
                     warnings);
}

static bool has_settings_alone(const struct job *job) {
    return cJSON_IsObject(field_member(job->root, "environment").value) &&
           !has(job, "environment", "sky") && !has(job, "environment", "file");
}

static void check_idle_members(const struct job *job, const struct scene *scene,
                               struct warnings *warnings) {
    const struct staged_camera *camera = &scene->staging.camera;
    if (camera->has_position && (camera->has_orbit || has(job, "camera", "fill")))
        warnings_add(warnings,
                     "camera.orbit and camera.fill have no effect beside camera.position");
    if (camera->has_size && camera->projection != PROJECTION_ORTHOGONAL)
        warnings_add(warnings, "camera.size has no effect unless camera.projection is orthogonal");
    if (!scene_uses_staged_camera(scene) && has(job, NULL, "camera"))
        warnings_add(warnings,
                     "camera has no effect: the scene's own is used unless camera.position "
                     "or camera.orbit is given");
    if (scene->subject->has_light && has(job, NULL, "light"))
        warnings_add(warnings, "light has no effect: the scene has its own lights or environment");
    if (scene->subject->has_environment && has_settings_alone(job))
        warnings_add(warnings, "environment replaces all of the scene's own; to change a part, use "
                               "set, as in set.WorldEnvironment:environment:tonemap_exposure");
    if (has(job, "light", "ambient") && scene->lighting != LIGHTING_PLAIN)
        warnings_add(warnings, "light.ambient has no effect unless the environment is plain");
}

static void check_color(struct field field, const struct animated *color,
                        struct warnings *warnings) {
    double brightest = 0;
    for (int key = 0; key < color->key_count; key++)
        for (int i = 0; i < color->size; i++)
            brightest = GREATER(brightest, color->keys[key].value[i]);
    if (field_present(field) && brightest > BRIGHTEST_MEANT)
        warnings_add(warnings,
                     "%s has the channel %g, where 1 is full, not 255; divide by 255, or write "
                     "it as #rrggbb",
                     field.path, brightest);
}

/* In other formats, one frame of a clip is a pose. */
static void check_clip(const struct job *job, struct warnings *warnings) {
    enum output_format format = job->plan.format;
    bool plays = format == OUTPUT_GIF || format == OUTPUT_APNG || format == OUTPUT_MP4 ||
                 format == OUTPUT_WEBM;
    if (plays && has(job, NULL, "animation") && job->is_still_by_default)
        warnings_add(warnings, "animation does not play, as the job is one frame; give duration, "
                               "which may be \"auto\"");
}

static void check_motion(const struct job *job, struct field field, struct warnings *warnings) {
    bool moves = field_present(field_member(field, "to")) ||
                 cJSON_GetArraySize(field_member(field, "keys").value) > 1;
    if (moves && job->is_still_by_default)
        warnings_add(warnings,
                     "%s is animated, but the job is one frame, at its start; give frames or "
                     "duration",
                     field.path);
}

static void check_motions(const struct job *job, struct warnings *warnings) {
    static const char *const groups[] = {"uniforms", "set", "model", "camera", "light"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        struct field group = field_member(job->root, groups[i]);
        cJSON *member = NULL;
        cJSON_ArrayForEach (member, group.value)
            check_motion(job, field_child(group, member, 0), warnings);
    }
    check_motion(job, field_member(job->root, "modulate"), warnings);
    check_motion(job, field_member(job->root, "opacity"), warnings);
}

static void check_material(const struct job *job, const struct material *material,
                           struct warnings *warnings) {
    for (int i = 0; i < material->program->uniform_count; i++) {
        const struct uniform *uniform = &material->program->uniforms[i];
        struct field field = field_member(field_member(job->root, "uniforms"), uniform->name);
        if (uniform->is_color)
            check_color(field, &material->values[i], warnings);
    }
    enum blend_mode blend = material->state.blend;
    if ((blend == BLEND_SUB || blend == BLEND_MUL) && !job->has_background_image &&
        !job->is_layer && job->staging.background.a == 0)
        warnings_add(warnings, "blend_sub and blend_mul only darken what is behind, and the "
                               "background is transparent; give a background");
}

static void check_staging(const struct job *job, const struct staging *staging,
                          struct warnings *warnings) {
    struct field light = field_member(job->root, "light");
    check_color(field_member(job->root, "modulate"), &staging->modulate, warnings);
    check_color(field_member(light, "color"), &staging->light.color, warnings);
    check_color(field_member(light, "ambient"), &staging->light.ambient, warnings);
}

static bool sees_an_item(const struct viewport *viewport) {
    const struct world *world = &viewport->world;
    mat4 to_screen, to_clip;
    camera_projection(&world->camera, viewport_aspect(viewport), to_screen);
    glm_mat4_mul(to_screen, (vec4 *)world->camera.view, to_screen);
    for (struct world_item *item = world->items; item < world->items + world->item_count; item++) {
        if (item->material->state.moves_vertices)
            return true;
        struct bounds bounds;
        bounds_measure(&bounds, item->mesh);
        glm_mat4_mul(to_screen, item->transform, to_clip);
        if (bounds_on_screen(&bounds, to_clip, viewport->width, viewport->height).width)
            return true;
    }
    return !world->item_count;
}

static bool check_view(struct scene *scene, struct warnings *warnings, struct error *err) {
    enum { MOST_FRAMES_TRIED = 120 };
    int length = sequence_length(&scene->staging.sequence);
    for (int frame = 0; frame < length; frame += 1 + length / MOST_FRAMES_TRIED) {
        if (!scene_update(scene, frame, err))
            return false;
        if (sees_an_item(&scene->viewport))
            return true;
    }
    warnings_add(warnings, "the mesh is outside the camera's view in every frame; check "
                           "camera.position, camera.target and model, or leave the camera out");
    return true;
}

bool job_warnings_raise(const struct job *job, struct assembly *assembly, struct warnings *warnings,
                        struct error *err) {
    struct scene *scene = &assembly->scene;
    check_idle_keys(job, assembly, warnings);
    if (assembly->material)
        check_material(job, assembly->material, warnings);
    check_staging(job, &scene->staging, warnings);
    check_motions(job, warnings);
    check_clip(job, warnings);
    if (!scene->subject->has_world)
        return true;
    check_idle_members(job, scene, warnings);
    return !scene->staging.camera.has_position || check_view(scene, warnings, err);
}

static void check_layer(const struct job *job, const struct stack *stack, int index,
                        struct warnings *warnings) {
    const struct staging *frame = &stack->background->staging;
    const struct layer *layer = &stack->layers[index];
    struct field root = job->layers[index].job.root;
    struct rect box = layer->box;
    bool is_texture = layer->picture.image.pixels;
    if (layer->first_frame == frame->sequence.frames)
        warnings_add(warnings, "%s starts after the job's last frame; give more frames or duration",
                     root.path);
    else if (job->is_still_by_default && layer->scene->staging.sequence.frames > 1)
        warnings_add(warnings,
                     "%s is drawn at its start, as the job is one frame; give the job a duration, "
                     "which may be \"auto\"",
                     root.path);
    if (layer->is_visible && !is_texture &&
        (box.x >= frame->width || box.y >= frame->height || box.x + box.width <= 0 ||
         box.y + box.height <= 0))
        warnings_add(warnings, "%s lies outside the frame, which is %d x %d",
                     field_member(root, "box").path, frame->width, frame->height);
}

void job_warnings_of_layers(const struct job *job, const struct stack *stack,
                            struct warnings *warnings) {
    bool has_world = false;
    for (int i = 0; i < stack->count; i++) {
        check_layer(job, stack, i, warnings);
        has_world |= stack->layers[i].scene->subject->has_world;
    }
    if (!has_world && has(job, NULL, "layers"))
        warn_of_keys(job, (const char *const[]){"views", NULL}, "without a 3D layer", warnings);
}
