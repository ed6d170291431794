#include "api/load/job_environment.h"

#include "api/load/job_texture.h"
#include "renderer/scene/studio.h"

#include <cglm/cglm.h>
#include <string.h>

/* As Godot's editor sets it for a new scene. */
static const float USUAL_WHITE = 6;

static const char panorama_shader[] =
    "shader_type sky;\n"
    "uniform sampler2D panorama : source_color, filter_linear_mipmap, repeat_disable;\n"
    "void sky() {\n"
    "    float level = max(log2(float(textureSize(panorama, 0).x) / 640.0), 0.0);\n"
    "    COLOR = textureLod(panorama, SKY_COORDS, AT_CUBEMAP_PASS ? level : 0.0).rgb;\n"
    "}\n";

static size_t texture_bytes(const void *value) {
    return texture_size(value);
}

static void destroy_texture(void *value) {
    if (value)
        texture_release(value);
    free(value);
}

static const struct cache_kind studio_kind = {"studio", texture_bytes, destroy_texture};

static void *make_studio(struct assets *assets, const void *input, struct error *err) {
    (void)assets;
    (void)input;
    struct texture *radiance = calloc(1, sizeof *radiance);
    if (radiance ? studio_radiance(radiance, err) : fail_memory(err))
        return radiance;
    destroy_texture(radiance);
    return NULL;
}

static void light_by_sky(struct scene *scene) {
    scene->lighting = LIGHTING_GIVEN;
    scene->environment->ambient = (struct ambient){.sky_share = 1, .reflects_sky = true};
}

static bool use_studio(struct assets *assets, struct scene *scene, struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &studio_kind);
    light_by_sky(scene);
    scene->lighting = LIGHTING_STUDIO;
    scene->environment->sky.radiance = assets_get(assets, &key, make_studio, NULL, err);
    return scene->environment->sky.radiance;
}

static bool use_panorama(struct field field, struct assets *assets, struct scene *scene,
                         struct error *err) {
    struct bytes source = {(const uint8_t *)panorama_shader, strlen(panorama_shader)};
    struct program *program = assets_program(assets, "", source, err);
    if (!program)
        return false;
    struct material *material = material_create(program, &assets->arena);
    if (!material)
        return fail_memory(err);
    light_by_sky(scene);
    scene->environment->sky.material = material;
    return job_texture_load(assets, field, 0, 0, &material->slots[0], err) &&
           job_texture_check_shape(field, &material->slots[0], SAMPLER_2D, err);
}

static bool load_sky(struct field field, bool defaults_to_studio, struct assets *assets,
                     struct scene *scene, struct error *err) {
    static const char *const names[] = {"plain", "studio", NULL};
    if (field_holds_file(field) || cJSON_IsObject(field.value))
        return use_panorama(field, assets, scene, err);
    int is_studio = defaults_to_studio;
    scene->lighting = LIGHTING_PLAIN;
    return field_choice(field, names, &is_studio, err) &&
           (!is_studio || use_studio(assets, scene, err));
}

static bool read_rotation(struct field field, mat3 rotation, struct error *err) {
    double degrees[3] = {0};
    if (!field_expand(field, err) ||
        !(cJSON_IsArray(field.value) ? field_numbers(field, 3, degrees, err)
                                     : field_number(field, -1e9, 1e9, &degrees[1], err)))
        return false;
    vec3 radians;
    mat4 turn;
    for (int i = 0; i < 3; i++)
        radians[i] = glm_rad((float)fmod(degrees[i], 360));
    glm_euler_yxz(radians, turn);
    glm_mat4_pick3(turn, rotation);
    return true;
}

static bool read_settings(struct field object, struct environment *environment,
                          struct warnings *warnings, struct error *err) {
    static const char *const tonemappers[] = {"linear", "reinhard", "filmic", "aces", "agx", NULL};
    double energy = 1, exposure = 1;
    int tonemapper = TONEMAP_LINEAR;
    bool shows_sky = false;
    if (!field_bool(field_member(object, "show_sky"), &shows_sky, err) ||
        !read_rotation(field_member(object, "rotation"), environment->sky.rotation, err) ||
        !field_number(field_member(object, "energy"), 0, 1e6, &energy, err) ||
        !field_choice(field_member(object, "tonemap"), tonemappers, &tonemapper, err) ||
        !field_number(field_member(object, "exposure"), 0, 1e6, &exposure, err) ||
        !field_bool(field_member(object, "glow"), &environment->glow.is_on, err))
        return false;
    environment->sky.energy = (float)energy;
    environment->tonemap.kind = (enum tonemapper)tonemapper;
    environment->tonemap.exposure = (float)exposure;
    environment->tonemap.white = USUAL_WHITE;
    if (shows_sky && environment->sky.material)
        environment->background = BACKGROUND_SKY;
    else if (shows_sky)
        warnings_add(warnings, "environment.show_sky has no effect without environment.sky");
    return true;
}

static bool load_given(struct field field, bool defaults_to_studio, struct assets *assets,
                       struct scene *scene, struct error *err) {
    static const char *const keys[] = {"sky",     "show_sky", "rotation", "energy",
                                       "tonemap", "exposure", "glow",     NULL};
    if (!field_is_upload(field) && !field_expand(field, err))
        return false;
    if (!cJSON_IsObject(field.value) || field_present(field_member(field, "file")))
        return load_sky(field, defaults_to_studio, assets, scene, err);
    return field_object(field, keys, err) &&
           load_sky(field_member(field, "sky"), defaults_to_studio, assets, scene, err) &&
           read_settings(field, scene->environment, assets->warnings, err);
}

bool job_environment_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                          struct error *err) {
    struct scene *scene = &assembly->scene;
    struct field field = field_member(job->root, "environment");
    if (scene->subject->has_environment && !field_present(field))
        return true;
    scene->environment = arena_alloc(&assets->arena, 1, sizeof *scene->environment);
    if (!scene->environment)
        return fail_memory(err);
    *scene->environment = environment_defaults();
    scene->environment->background = BACKGROUND_EXACT;
    if (!load_given(field, job->draws == DRAWS_MODEL, assets, scene, err))
        return false;
    if (assembly->material && assembly->material->program->kind == PROGRAM_SKY) {
        scene->environment->sky.material = assembly->material;
        scene->environment->background = BACKGROUND_SKY;
    }
    return true;
}
