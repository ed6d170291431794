#include "renderer/godot/environment_resource.h"

#include "renderer/godot/material_resource.h"
#include "renderer/godot/texture.h"

#include <cglm/cglm.h>
#include <stdio.h>

enum { MODE_CLEAR_COLOR, MODE_COLOR, MODE_SKY };
enum { FROM_BACKGROUND, FROM_NOTHING, AMBIENT_FROM_COLOR, AMBIENT_FROM_SKY };
enum { REFLECTED_FROM_SKY = 2 };

#define READ(member, name) ((member) = (float)resource_number(resource, name, member))

static void read_light(const struct resource *resource, const char *name, struct color fallback,
                       double energy, vec3 light) {
    struct color color = resource_color(resource, name, fallback);
    const float channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        light[i] = color_to_linear(channels[i]) * (float)energy;
}

static int choice_of(const struct resource *resource, const char *name, int fallback, int last) {
    int choice = resource_int(resource, name, fallback);
    return choice >= 0 && choice <= last ? choice : fallback;
}

static void read_background(const struct resource *resource, struct environment *environment) {
    int mode = resource_int(resource, "background_mode", MODE_CLEAR_COLOR);
    environment->background = mode == MODE_SKY     ? BACKGROUND_SKY
                              : mode == MODE_COLOR ? BACKGROUND_COLOR
                                                   : BACKGROUND_VIEWPORT;
    if (mode == MODE_SKY && !environment->sky.material)
        environment->background = BACKGROUND_VIEWPORT;
    float energy = READ(environment->sky.energy, "background_energy_multiplier");
    environment->sky.light_energy = energy * energy; /* Godot applies it twice */
    READ(environment->sky.fov, "sky_custom_fov");
    /* Godot multiplies this colour while it is still sRGB. */
    struct color color = resource_color(resource, "background_color", (struct color){0});
    glm_vec3_copy((vec3){color_to_linear(color.r * energy), color_to_linear(color.g * energy),
                         color_to_linear(color.b * energy)},
                  environment->background_color);
    mat4 turn;
    glm_euler_yxz(resource_vec3(resource, "sky_rotation", (vec3s){0}).raw, turn);
    glm_mat4_pick3(turn, environment->sky.rotation);
}

static void read_ambient(const struct resource *resource, struct environment *environment) {
    struct ambient *ambient = &environment->ambient;
    int mode = resource_int(resource, "background_mode", MODE_CLEAR_COLOR);
    int source = resource_int(resource, "ambient_light_source", FROM_BACKGROUND);
    int reflected = resource_int(resource, "reflected_light_source", FROM_BACKGROUND);
    bool takes_sky = source == AMBIENT_FROM_SKY || (source == FROM_BACKGROUND && mode == MODE_SKY);
    if (takes_sky || source == AMBIENT_FROM_COLOR)
        read_light(resource, "ambient_light_color", (struct color){0},
                   resource_number(resource, "ambient_light_energy", 1), ambient->color);
    else if (source == FROM_BACKGROUND && mode == MODE_COLOR)
        read_light(resource, "background_color", (struct color){0}, environment->sky.energy,
                   ambient->color);
    ambient->is_background = source == FROM_BACKGROUND && mode == MODE_CLEAR_COLOR;
    if (takes_sky)
        ambient->sky_share =
            glm_clamp_zo((float)resource_number(resource, "ambient_light_sky_contribution", 1));
    if (!environment->sky.material)
        glm_vec3_scale(ambient->color, 1 - ambient->sky_share, ambient->color);
    ambient->reflects_sky =
        reflected == REFLECTED_FROM_SKY || (reflected == FROM_BACKGROUND && mode == MODE_SKY);
}

static void read_fog(const struct resource *resource, struct fog *fog) {
    fog->is_on = resource_bool(resource, "fog_enabled", false);
    fog->by_depth = resource_int(resource, "fog_mode", 0) == 1;
    fog->density = fog->by_depth ? 1 : fog->density;
    read_light(resource, "fog_light_color", (struct color){0.518F, 0.553F, 0.608F},
               resource_number(resource, "fog_light_energy", 1), fog->color);
    READ(fog->density, "fog_density");
    READ(fog->sun_scatter, "fog_sun_scatter");
    READ(fog->aerial_perspective, "fog_aerial_perspective");
    READ(fog->sky_affect, "fog_sky_affect");
    READ(fog->height, "fog_height");
    READ(fog->height_density, "fog_height_density");
    READ(fog->depth_begin, "fog_depth_begin");
    READ(fog->depth_end, "fog_depth_end");
    READ(fog->depth_curve, "fog_depth_curve");
}

static void read_glow(const struct resource *resource, struct glow *glow) {
    glow->is_on = resource_bool(resource, "glow_enabled", false);
    glow->is_normalized = resource_bool(resource, "glow_normalized", false);
    glow->blend = (enum glow_blend)choice_of(resource, "glow_blend_mode", GLOW_SCREEN, GLOW_MIX);
    for (int i = 0; i < GLOW_LEVELS; i++) {
        char name[32];
        snprintf(name, sizeof name, "glow_levels/%d", i + 1);
        READ(glow->levels[i], name);
    }
    READ(glow->intensity, "glow_intensity");
    READ(glow->strength, "glow_strength");
    READ(glow->mix, "glow_mix");
    READ(glow->bloom, "glow_bloom");
    READ(glow->threshold, "glow_hdr_threshold");
    READ(glow->scale, "glow_hdr_scale");
    READ(glow->luminance_cap, "glow_hdr_luminance_cap");
    READ(glow->map_strength, "glow_map_strength");
}

void environment_read_values(const struct resource *resource, struct environment *environment) {
    struct environment read = environment_defaults();
    read.sky.material = environment->sky.material;
    read.glow.map = environment->glow.map;
    read.adjustments.correction = environment->adjustments.correction;
    read_background(resource, &read);
    read_ambient(resource, &read);
    read_fog(resource, &read.fog);
    read_glow(resource, &read.glow);
    read.tonemap.kind = (enum tonemapper)choice_of(resource, "tonemap_mode", 0, TONEMAP_AGX);
    READ(read.tonemap.exposure, "tonemap_exposure");
    READ(read.tonemap.white, "tonemap_white");
    READ(read.tonemap.agx_white, "tonemap_agx_white");
    READ(read.tonemap.agx_contrast, "tonemap_agx_contrast");
    read.adjustments.is_on = resource_bool(resource, "adjustment_enabled", false);
    READ(read.adjustments.brightness, "adjustment_brightness");
    READ(read.adjustments.contrast, "adjustment_contrast");
    READ(read.adjustments.saturation, "adjustment_saturation");
    *environment = read;
}

static void warn_of_effects(const struct resource *resource, struct warnings *warnings) {
    static const char *const effects[] = {"ssao_enabled", "ssil_enabled", "ssr_enabled",
                                          "sdfgi_enabled", "volumetric_fog_enabled"};
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (resource_bool(resource, effects[i], false))
            resource_warn(resource, warnings, "has %s, and that effect is left out", effects[i]);
    if (resource_int(resource, "background_mode", MODE_CLEAR_COLOR) > MODE_SKY)
        resource_warn(resource, warnings, "has a background_mode that is drawn as a clear colour");
}

static bool load_sky(struct assets *assets, const struct resource *resource, struct sky *out,
                     struct error *err) {
    const struct resource *sky = NULL;
    const struct variant *value = resource_value(resource, "sky");
    if (!resource_follow(assets, value ? value : resource_value(resource, "background_sky"), &sky,
                         err) ||
        !material_of_value(assets, resource_value(sky, "sky_material"), &out->material, err))
        return false;
    /* A Sky that has no material is black, as a panorama with no picture is. */
    static const struct resource black = {"PanoramaSkyMaterial", "", ""};
    if (sky && !out->material && !material_of_resource(assets, &black, &out->material, err))
        return false;
    if (out->material && out->material->program->kind != PROGRAM_SKY) {
        resource_warn(sky, assets->warnings, "is left out: its material is no sky's");
        out->material = NULL;
    }
    return true;
}

bool environment_of_resource(struct assets *assets, const struct resource *resource,
                             struct environment *environment, struct error *err) {
    *environment = environment_defaults();
    struct texture **map = &environment->glow.map, **table = &environment->adjustments.correction;
    if (!load_sky(assets, resource, &environment->sky, err) ||
        !texture_of_value(assets, resource_value(resource, "glow_map"), map, err) ||
        !texture_of_value(assets, resource_value(resource, "adjustment_color_correction"), table,
                          err))
        return false;
    if (*map && (*map)->shape != SAMPLER_2D)
        *map = NULL;
    if (*table && (*table)->shape != SAMPLER_2D && (*table)->shape != SAMPLER_3D)
        *table = NULL;
    environment_read_values(resource, environment);
    warn_of_effects(resource, assets->warnings);
    return true;
}
