#include "api/load/job_environment.h"

#include "api/field/field_files.h"
#include "api/load/asset_resource.h"
#include "api/load/job_assets.h"
#include "api/load/job_texture.h"
#include "renderer/godot/environment_resource.h"
#include "renderer/godot/material_resource.h"
#include "renderer/godot/texture.h"
#include "renderer/scene/studio.h"

#include <cglm/cglm.h>
#include <string.h>

/* What Godot's manual advises for real light. With a white of 1, Reinhard's curve does nothing. */
static const float USUAL_WHITE = 6;

static const char panorama_shader[] =
    "shader_type sky;\n"
    "uniform sampler2D panorama : source_color, filter_linear_mipmap, repeat_disable;\n"
    "void sky() {\n"
    "    float level = max(log2(float(textureSize(panorama, 0).x) / 640.0), 0.0);\n"
    "    COLOR = textureLod(panorama, SKY_COORDS, AT_CUBEMAP_PASS ? level : 0.0).rgb;\n"
    "}\n";

static void *make_studio(struct assets *assets, const void *input, struct error *err) {
    (void)assets;
    (void)input;
    struct texture *radiance = texture_create(err);
    if (radiance && studio_radiance(radiance, err))
        return radiance;
    texture_destroy(radiance);
    return NULL;
}

static void light_by_sky(struct scene *scene) {
    scene->lighting = LIGHTING_GIVEN;
    scene->environment->ambient = (struct ambient){.sky_share = 1, .reflects_sky = true};
    scene->environment->tonemap.eases_highlights = true;
}

static bool use_studio(struct assets *assets, struct scene *scene, struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &texture_cache_kind);
    cache_key_add_text(&key, "studio");
    light_by_sky(scene);
    scene->lighting = LIGHTING_STUDIO;
    scene->environment->sky.radiance = assets_get(assets, &key, make_studio, NULL, err);
    return scene->environment->sky.radiance;
}

static bool use_program(struct program *program, struct assets *assets, struct scene *scene,
                        struct error *err) {
    light_by_sky(scene);
    if (program)
        scene->environment->sky.material = material_create(program, &assets->arena);
    return program && (scene->environment->sky.material || fail_memory(err));
}

static bool use_panorama(struct field field, struct assets *assets, struct scene *scene,
                         struct error *err) {
    struct bytes source = {(const uint8_t *)panorama_shader, strlen(panorama_shader)};
    if (!use_program(assets_program(assets, "", source, err), assets, scene, err))
        return false;
    struct slot *slot = material_slot(scene->environment->sky.material, "panorama");
    return job_texture_load(assets, field, 0, 0, slot, err) &&
           job_texture_check_shape(field, slot, SAMPLER_2D, err);
}

static bool use_resource(struct field field, const struct resource *resource, struct assets *assets,
                         struct scene *scene, struct error *err) {
    if (resource_is(resource, "PackedScene"))
        return resource_fail(resource, err, ERR_BAD_FILE,
                             "is a whole scene; name its WorldEnvironment, as in "
                             "res://level.tscn::WorldEnvironment");
    if (resource_is(resource, "WorldEnvironment") &&
        !resource_child(assets, resource, "environment", &resource, err))
        return false;
    if (resource_is(resource, "Environment")) {
        scene->lighting = LIGHTING_GIVEN;
        return environment_of_resource(assets, resource, scene->environment, err);
    }
    if (resource_is(resource, "Sky") &&
        !resource_child(assets, resource, "sky_material", &resource, err))
        return false;
    if (resource && !material_resource_is_drawn(resource))
        return use_panorama(field, assets, scene, err);
    light_by_sky(scene);
    return material_of_resource(assets, resource, &scene->environment->sky.material, err);
}

static bool is_shader(struct bytes text) {
    return text.size && !memchr(text.data, 0, text.size) &&
           memmem(text.data, text.size, "shader_type", 11);
}

/* The file's content says what it is: a Godot resource, a shader, or else a picture. */
static bool use_file(struct field field, struct assets *assets, struct scene *scene,
                     struct error *err) {
    const struct resource *resource = NULL;
    const struct file *file = NULL;
    if (is_shader(field_word(field)) && !resource_text_detect(field_word(field))
            ? !field_text_file(field, &file, err)
            : !field_resource(assets, field, &resource, err))
        return false;
    file = resource ? resource->file : file;
    if (file && !is_shader(file->bytes))
        return use_panorama(field, assets, scene, err);
    if (!(file ? use_program(assets_program(assets, file->path, file->bytes, err), assets, scene,
                             err)
               : use_resource(field, resource, assets, scene, err)))
        return field_blame(field, err);
    const struct material *material = scene->environment->sky.material;
    return !material || material->program->kind == PROGRAM_SKY ||
           field_fail(field, err, ERR_BAD_FILE,
                      "is a %s shader or material; give one of shader_type sky",
                      program_kind_names[material->program->kind]);
}

static bool load_sky(struct field field, bool defaults_to_studio, struct assets *assets,
                     struct scene *scene, struct error *err) {
    static const char *const names[] = {"plain", "studio", NULL};
    if (!field_is_upload(field) && !field_expand(field, err))
        return false;
    if (cJSON_IsObject(field.value))
        return use_panorama(field, assets, scene, err);
    if (field_holds_file(field) || is_shader(field_word(field)))
        return use_file(field, assets, scene, err);
    int is_studio = defaults_to_studio;
    scene->lighting = LIGHTING_PLAIN;
    return field_choice(field, names, &is_studio, err) &&
           (!is_studio || use_studio(assets, scene, err));
}

static bool read_rotation(struct field field, mat3 rotation, struct error *err) {
    double degrees[3] = {0};
    if (!field_present(field))
        return true;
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
    double energy = 1, exposure = environment->tonemap.exposure;
    int tonemapper = (int)environment->tonemap.kind;
    bool shows_sky = environment->background == BACKGROUND_SKY;
    if (!field_bool(field_member(object, "show_sky"), &shows_sky, err) ||
        !read_rotation(field_member(object, "rotation"), environment->sky.rotation, err) ||
        !field_number(field_member(object, "energy"), 0, 1e6, &energy, err) ||
        !field_choice(field_member(object, "tonemap"), tonemappers, &tonemapper, err) ||
        !field_number(field_member(object, "exposure"), 0, 1e6, &exposure, err) ||
        !field_bool(field_member(object, "glow"), &environment->glow.is_on, err))
        return false;
    if (field_present(field_member(object, "energy")))
        environment->sky.energy = environment->sky.light_energy = (float)energy;
    environment->tonemap.kind = (enum tonemapper)tonemapper;
    environment->tonemap.exposure = (float)exposure;
    if (!shows_sky && environment->background == BACKGROUND_SKY)
        environment->background = BACKGROUND_EXACT;
    if (shows_sky && environment->sky.material)
        environment->background = BACKGROUND_SKY;
    else if (shows_sky)
        warnings_add(warnings, "environment.show_sky has no effect unless environment.sky is a "
                               "panorama or a sky; the studio is never seen");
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
    scene->environment->tonemap.white = USUAL_WHITE;
    if (!assets_read_includes(assets, field_member(job->root, "includes"), err) ||
        !load_given(field, job->draws == DRAWS_MODEL, assets, scene, err))
        return false;
    if (assembly->material && assembly->material->program->kind == PROGRAM_SKY) {
        scene->environment->sky.material = assembly->material;
        scene->environment->background = BACKGROUND_SKY;
    }
    return true;
}
