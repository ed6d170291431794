/* What surrounds the 3D world and what is done to its picture, as Godot's Environment has them.
 * Colours are linear. */
#pragma once

#include "renderer/scene/material.h"

#include <cglm/types.h>

enum world_background {
    BACKGROUND_VIEWPORT, /* the viewport's own, which is tonemapped with the rest, as in Godot */
    BACKGROUND_EXACT,    /* the same, and it comes out as it was given */
    BACKGROUND_COLOR,
    BACKGROUND_SKY
};

struct sky {
    struct material *material; /* of a sky program; NULL for none */
    struct texture *radiance;  /* see radiance.h; NULL to have it made from the material */
    mat3 rotation;
    float energy;       /* of what is seen of it */
    float light_energy; /* of what it sheds */
    float fov;          /* in degrees; 0 for the camera's */
};

struct ambient {
    vec3 color;      /* times its energy */
    float sky_share; /* how much of it is the sky's light instead */
    bool reflects_sky;
    bool is_background; /* the viewport's colour stands in for `color` */
};

struct fog {
    bool is_on, by_depth;
    vec3 color; /* times its energy */
    float density, sun_scatter, aerial_perspective, sky_affect;
    float height, height_density;
    float depth_begin, depth_end, depth_curve;
};

enum tonemapper { TONEMAP_LINEAR, TONEMAP_REINHARD, TONEMAP_FILMIC, TONEMAP_ACES, TONEMAP_AGX };

struct tonemap {
    enum tonemapper kind;
    float exposure, white, agx_white, agx_contrast;
    /* For the linear kind: lit surfaces near white slowly, and so keep their shading. */
    bool eases_highlights;
};

enum glow_blend { GLOW_ADD, GLOW_SCREEN, GLOW_SOFT_LIGHT, GLOW_REPLACE, GLOW_MIX };
enum { GLOW_LEVELS = 7 };

struct glow {
    bool is_on, is_normalized;
    float levels[GLOW_LEVELS];
    float intensity, strength, mix, bloom;
    enum glow_blend blend;
    float threshold, scale, luminance_cap;
    struct texture *map;
    float map_strength;
};

struct adjustments {
    bool is_on;
    float brightness, contrast, saturation;
    struct texture *correction; /* a ramp for each channel, or a 3D table */
};

struct environment {
    enum world_background background;
    vec3 background_color; /* times its energy */
    struct sky sky;
    struct ambient ambient;
    struct fog fog;
    struct tonemap tonemap;
    struct glow glow;
    struct adjustments adjustments;
};

/* With Godot's defaults, but no ambient light. */
struct environment environment_defaults(void);

/* Whether the picture needs more than its encoding as sRGB. */
bool environment_has_post(const struct environment *environment);
