#include "renderer/draw/lighting.h"

#include <cglm/cglm.h>
#include <string.h>

static void set_vector(vec4 out, const float *xyz, float w) {
    glm_vec4((float *)xyz, w, out);
}

/* Where it is transparent, Godot's default grey lights the world. */
static void background_light(const struct viewport *viewport, float energy, vec3 light) {
    struct color color =
        viewport->background.a > 0 ? viewport->background : (struct color){0.3F, 0.3F, 0.3F};
    light[0] = color_to_linear(color.r) * energy;
    light[1] = color_to_linear(color.g) * energy;
    light[2] = color_to_linear(color.b) * energy;
}

void lighting_set_environment(struct draw_state *state) {
    struct builtins *builtins = &state->builtins;
    struct environment *environment = &state->viewport->world.environment;
    const struct fog *fog = &environment->fog;
    set_vector(builtins->ambient, environment->ambient.color, environment->ambient.sky_share);
    if (environment->ambient.is_background)
        background_light(state->viewport, environment->sky.energy, builtins->ambient);
    set_vector(builtins->fog_color, fog->color, fog->density);
    set_vector(builtins->fog_shape, (vec3){fog->height, fog->height_density, fog->sun_scatter},
               fog->aerial_perspective);
    set_vector(builtins->fog_depth, (vec3){fog->depth_begin, fog->depth_end, fog->depth_curve},
               fog->is_on ? fog->sky_affect : 0);
    mat3 to_world, to_sky;
    glm_mat4_pick3(builtins->inverse_view, to_world);
    glm_mat3_transpose_to(environment->sky.rotation, to_sky);
    glm_mat3_mul(to_sky, to_world, builtins->view_to_sky);
    builtins->sky_energy[0] = environment->sky.energy;
    builtins->sky_energy[1] = environment->sky.light_energy;
}

/* The way back along the light's axis, in view space. */
static void toward(struct builtins *builtins, struct light *light, vec3 direction) {
    glm_mat4_mulv3(builtins->view, light->transform[2], 0, direction);
    glm_vec3_normalize(direction);
}

static void set_sun(struct builtins *builtins, int slot, struct light *sun) {
    toward(builtins, sun, builtins->sun_direction[slot]);
    builtins->sun_direction[slot][3] = sun->specular;
    glm_vec3_scale(sun->color, sun->energy, builtins->sun_color[slot]);
    builtins->sun_color[slot][3] = 1 - cosf(glm_rad(sun->size));
}

static void set_lamp(struct builtins *builtins, int slot, struct light *lamp) {
    glm_mat4_mulv3(builtins->view, lamp->transform[3], 1, builtins->lamp_position[slot]);
    builtins->lamp_position[slot][3] = 1 / fmaxf(lamp->range, 0.001F);
    glm_vec3_scale(lamp->color, lamp->energy, builtins->lamp_color[slot]);
    builtins->lamp_color[slot][3] = 2 * lamp->specular;
    toward(builtins, lamp, builtins->lamp_cone[slot]);
    builtins->lamp_cone[slot][3] = cosf(glm_rad(lamp->spot_angle));
    set_vector(builtins->lamp_falloff[slot],
               (vec3){lamp->attenuation, 1 / lamp->spot_attenuation, lamp->size},
               lamp->kind == LIGHT_SPOT);
}

static bool reaches(struct light *light, struct draw_item *item) {
    if (!(light->layers & item->source->layers))
        return false;
    vec4 ball;
    glm_vec4(light->transform[3], light->range, ball);
    return light->kind == LIGHT_DIRECTIONAL || item->material->state.moves_vertices ||
           bounds_meet_ball(item->box, ball);
}

static void add_lights(struct draw_state *state, const struct light_shadow *shadows,
                       bool with_shadows, struct draw_item *item, struct permutation *permutation) {
    const struct world *world = &state->viewport->world;
    bool takes_shadows = item->material->state.takes_shadows;
    for (size_t i = 0; i < world->light_count; i++) {
        struct light *light = &world->lights[i];
        bool is_sun = light->kind == LIGHT_DIRECTIONAL;
        if ((shadows[i].is_drawn && takes_shadows) != with_shadows || !reaches(light, item))
            continue;
        uint8_t *count = is_sun ? &permutation->suns : &permutation->lamps;
        if (*count == (is_sun ? MOST_SUNS : MOST_LAMPS)) {
            warnings_add(state->warnings,
                         "a mesh is lit by only %d directional lights and %d others at once",
                         MOST_SUNS, MOST_LAMPS);
            continue;
        }
        (is_sun ? set_sun : set_lamp)(&state->builtins, *count, light);
        if (with_shadows) {
            shadows_set(&state->builtins, *count, light, &shadows[i]);
            *(is_sun ? &permutation->sun_taps : &permutation->lamp_taps) =
                light->shadow.filter.taps;
        }
        permutation->smooth_shadows |= with_shadows && light->shadow.is_smooth;
        ++*count;
    }
}

/* Each count of lamps costs a compilation, so few counts are used. The spare lamps reach nowhere.
 */
static void pad_lamps(struct builtins *builtins, struct permutation *permutation) {
    struct light spare = light_defaults(LIGHT_OMNI);
    spare.range = spare.energy = 0;
    while (permutation->lamps & (permutation->lamps - 1))
        set_lamp(builtins, permutation->lamps++, &spare);
}

struct permutation lighting_set_item(struct draw_state *state, const struct light_shadow *shadows,
                                     struct draw_item *item) {
    const struct environment *environment = &state->viewport->world.environment;
    const struct render_state *material = &item->material->state;
    struct permutation permutation = {0};
    if (environment->fog.is_on && material->takes_fog)
        permutation.fog = environment->fog.by_depth ? FOG_BY_DEPTH : FOG_EXPONENTIAL;
    if (!material->is_lit && !permutation.fog)
        return permutation;
    add_lights(state, shadows, true, item, &permutation);
    permutation.sun_shadows = permutation.suns;
    permutation.lamp_shadows = permutation.lamps;
    add_lights(state, shadows, false, item, &permutation);
    pad_lamps(&state->builtins, &permutation);
    permutation.eases_highlights =
        environment->tonemap.eases_highlights && environment->tonemap.kind == TONEMAP_LINEAR;
    if (state->radiance) {
        permutation.sky_ambient = environment->ambient.sky_share > 0;
        permutation.sky_reflections = environment->ambient.reflects_sky;
        permutation.sky_fog = permutation.fog && environment->fog.aerial_perspective > 0;
    }
    return permutation;
}

struct permutation lighting_set_sky(struct draw_state *state) {
    struct builtins *builtins = &state->builtins;
    const struct world *world = &state->viewport->world;
    struct permutation permutation = {.fog = world->environment.fog.is_on};
    memset(builtins->sun_direction, 0, sizeof builtins->sun_direction);
    memset(builtins->sun_color, 0, sizeof builtins->sun_color);
    for (size_t i = 0; i < world->light_count && permutation.suns < SKY_SUNS; i++) {
        struct light *sun = &world->lights[i];
        if (sun->kind != LIGHT_DIRECTIONAL || !sun->shows_in_sky)
            continue;
        int slot = permutation.suns++;
        glm_vec3_normalize_to(sun->transform[2], builtins->sun_direction[slot]);
        builtins->sun_direction[slot][3] = sun->energy;
        set_vector(builtins->sun_color[slot], sun->color, glm_rad(sun->size));
    }
    return permutation;
}
