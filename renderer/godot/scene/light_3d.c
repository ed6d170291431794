/* DirectionalLight3D, OmniLight3D and SpotLight3D. */
#include "renderer/godot/scene/world_classes.h"

#include <cglm/cglm.h>

enum { SKY_AND_LIGHT, LIGHT_ONLY, SKY_ONLY };

#define QUALITY_OF(kind) "rendering/lights_and_shadows/" kind "_shadow/soft_shadow_filter_quality"
#define READ(member, name) ((member) = (float)variant_number(node_value(node, name), member))

static uint32_t mask_of(const struct scene_node *node, const char *name) {
    double mask = variant_number(node_value(node, name), UINT32_MAX);
    return mask >= 0 && mask <= UINT32_MAX ? (uint32_t)mask : UINT32_MAX;
}

static void warn_of_settings(const struct scene_node *node, struct warnings *warnings) {
    if (variant_is(node_value(node, "light_projector"), VARIANT_REFERENCE))
        warnings_add(warnings, "a light's light_projector is not applied");
    const char *size =
        node_is(node, "DirectionalLight3D") ? "light_angular_distance" : "light_size";
    if (variant_bool(node_value(node, "shadow_enabled"), false) &&
        variant_number(node_value(node, size), 0) > 0)
        warnings_add(warnings, "a light's %s does not soften its shadows", size);
}

/* What it keeps is the filter that the project gives its shadow. */
static bool load(struct assets *assets, struct scene_node *node, struct error *err) {
    const struct resource *project = NULL;
    warn_of_settings(node, assets->warnings);
    if (!resource_project_settings(assets, &project, err))
        return false;
    const char *name =
        node_is(node, "DirectionalLight3D") ? QUALITY_OF("directional") : QUALITY_OF("positional");
    struct shadow_filter filter =
        shadow_filter_of(resource_int(project, name, SHADOW_QUALITY_DEFAULT));
    node->loaded = arena_copy(&assets->arena, &filter, sizeof filter);
    return node->loaded || fail_memory(err);
}

static void read_shadow(const struct scene_node *node, struct shadow *shadow) {
    shadow->is_on = variant_bool(node_value(node, "shadow_enabled"), false);
    shadow->filter = *(const struct shadow_filter *)node->loaded;
    shadow->caster_layers = mask_of(node, "shadow_caster_mask");
    shadow->reverses_cull = variant_bool(node_value(node, "shadow_reverse_cull_face"), false);
    int mode = variant_int(node_value(node, "directional_shadow_mode"), 2);
    shadow->split_count = 1 << CLAMPED(mode, 0, 2);
    shadow->blends_splits =
        variant_bool(node_value(node, "directional_shadow_blend_splits"), false);
    READ(shadow->bias, "shadow_bias");
    READ(shadow->normal_bias, "shadow_normal_bias");
    READ(shadow->opacity, "shadow_opacity");
    READ(shadow->blur, "shadow_blur");
    READ(shadow->split_ends[0], "directional_shadow_split_1");
    READ(shadow->split_ends[1], "directional_shadow_split_2");
    READ(shadow->split_ends[2], "directional_shadow_split_3");
    READ(shadow->fade_start, "directional_shadow_fade_start");
    READ(shadow->max_distance, "directional_shadow_max_distance");
    READ(shadow->pancake_size, "directional_shadow_pancake_size");
}

static void read_fade(const struct scene_node *node, struct light *lamp) {
    lamp->fade.begin = (float)variant_number(node_value(node, "distance_fade_begin"), 40);
    lamp->fade.shadow_begin = (float)variant_number(node_value(node, "distance_fade_shadow"), 50);
    lamp->fade.length =
        (float)fmax(variant_number(node_value(node, "distance_fade_length"), 10), 1e-6);
}

static bool add(struct placed_node *placed, struct world *world, struct error *err) {
    const struct scene_node *node = placed->node;
    bool is_sun = node_is(node, "DirectionalLight3D"), is_spot = node_is(node, "SpotLight3D");
    if (variant_bool(node_value(node, "editor_only"), false))
        return true;
    struct light light = light_defaults(is_sun    ? LIGHT_DIRECTIONAL
                                        : is_spot ? LIGHT_SPOT
                                                  : LIGHT_OMNI);
    glm_mat4_copy(placed->transform.raw, light.transform);
    vec3s color = variant_vec3(node_value(node, "light_color"), (vec3s){{1, 1, 1}});
    for (int i = 0; i < 3; i++)
        light.color[i] = color_to_linear(color.raw[i]);
    READ(light.energy, "light_energy");
    light.energy *= variant_bool(node_value(node, "light_negative"), false) ? -1 : 1;
    READ(light.specular, "light_specular");
    READ(light.size, is_sun ? "light_angular_distance" : "light_size");
    READ(light.range, is_spot ? "spot_range" : "omni_range");
    READ(light.attenuation, is_spot ? "spot_attenuation" : "omni_attenuation");
    READ(light.spot_angle, "spot_angle");
    READ(light.spot_attenuation, "spot_angle_attenuation");
    int sky_mode = variant_int(node_value(node, "sky_mode"), SKY_AND_LIGHT);
    light.layers = sky_mode == SKY_ONLY ? 0 : mask_of(node, "light_cull_mask");
    light.shows_in_sky &= sky_mode != LIGHT_ONLY;
    read_shadow(node, &light.shadow);
    if (!is_sun && variant_bool(node_value(node, "distance_fade_enabled"), false))
        read_fade(node, &light);
    return world_add_light(world, &light, err);
}

const struct world_class light_3d_class = {load, NULL, add};
