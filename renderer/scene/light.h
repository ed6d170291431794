/* A light of the 3D world, with Godot's parameters. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>
#include <stdint.h>

enum light_kind { LIGHT_DIRECTIONAL, LIGHT_OMNI, LIGHT_SPOT };

enum { MOST_SPLITS = 4 };

struct shadow_filter {
    uint8_t taps; /* 0 for a hard edge */
    float radius; /* in texels, at a blur of 1 */
};

enum { SHADOW_QUALITY_DEFAULT = 2 };

/* For Godot's soft_shadow_filter_quality. */
struct shadow_filter shadow_filter_of(int quality);

struct shadow {
    bool is_on, reverses_cull;
    float bias, normal_bias, opacity, blur;
    struct shadow_filter filter;
    uint32_t caster_layers;
    bool
        is_smooth; /* for a sun: blurred evenly, as far as by default, and not with Godot's grain */
    int resolution; /* texels across a directional light's split; 0 for Godot's */
    /* A directional light's shadow is finer near the camera, in 1, 2 or 4 splits. */
    int split_count;
    bool blends_splits;
    float split_ends[MOST_SPLITS - 1]; /* as shares of max_distance */
    float max_distance, fade_start, pancake_size;
};

struct light {
    enum light_kind kind;
    mat4 transform; /* it shines along -z; scale is ignored */
    vec3 color;     /* linear */
    float energy, specular;
    float size; /* a directional light's in degrees, any other's in units */
    float range, attenuation;
    float spot_angle, spot_attenuation;
    uint32_t layers; /* of the items that it lights; 0 for a sun that only the sky shows */
    bool shows_in_sky;
    struct shadow shadow;
    /* From these distances to the camera on, a lamp and its shadow fade; never if `length` is 0. */
    struct {
        float begin, shadow_begin, length;
    } fade;
};

/* White, at the origin, with the defaults of Godot's node of that kind. */
struct light light_defaults(enum light_kind kind);

/* Turns it to shine this way. */
void light_aim(struct light *light, vec3 direction);
