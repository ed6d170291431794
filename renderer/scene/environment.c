#include "renderer/scene/environment.h"

#include <cglm/cglm.h>

struct environment environment_defaults(void) {
    return (struct environment){
        .sky = {.rotation = GLM_MAT3_IDENTITY_INIT, .energy = 1, .light_energy = 1},
        .fog = {.color = {0.2310F, 0.2666F, 0.3280F},
                .density = 0.01F,
                .sky_affect = 1,
                .depth_begin = 10,
                .depth_end = 100,
                .depth_curve = 1},
        .tonemap = {.exposure = 1, .white = 1, .agx_white = 16.29F, .agx_contrast = 1.25F},
        .glow = {.levels = {0, 0.8F, 0.4F, 0.1F},
                 .intensity = 0.3F,
                 .strength = 1,
                 .mix = 0.05F,
                 .blend = GLOW_SCREEN,
                 .threshold = 1,
                 .scale = 2,
                 .luminance_cap = 12,
                 .map_strength = 0.8F},
        .adjustments = {.brightness = 1, .contrast = 1, .saturation = 1},
    };
}

bool environment_has_post(const struct environment *environment) {
    return environment->tonemap.kind != TONEMAP_LINEAR || environment->tonemap.exposure != 1 ||
           environment->glow.is_on || environment->adjustments.is_on;
}
