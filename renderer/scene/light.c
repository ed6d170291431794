#include "renderer/scene/light.h"

#include "renderer/base/macros.h"
#include "renderer/scene/camera.h"

#include <cglm/cglm.h>

struct shadow_filter shadow_filter_of(int quality) {
    static const struct shadow_filter filters[] = {{0, 1}, {1, 1.5F}, {4, 2},
                                                   {8, 2}, {16, 3},   {32, 4}};
    return filters[CLAMPED(quality, 0, (int)COUNT_OF(filters) - 1)];
}

struct light light_defaults(enum light_kind kind) {
    bool is_sun = kind == LIGHT_DIRECTIONAL;
    return (struct light){
        .kind = kind,
        .transform = GLM_MAT4_IDENTITY_INIT,
        .color = {1, 1, 1},
        .energy = 1,
        .specular = is_sun ? 1 : 0.5F,
        .range = 5,
        .attenuation = 1,
        .spot_angle = 45,
        .spot_attenuation = 1,
        .layers = UINT32_MAX,
        .shows_in_sky = is_sun,
        .shadow = {.bias = kind == LIGHT_SPOT ? 0.03F : 0.1F,
                   .normal_bias = is_sun ? 2 : 1,
                   .opacity = 1,
                   .blur = 1,
                   .filter = shadow_filter_of(SHADOW_QUALITY_DEFAULT),
                   .caster_layers = UINT32_MAX,
                   .split_count = MOST_SPLITS,
                   .split_ends = {0.1F, 0.2F, 0.5F},
                   .max_distance = 100,
                   .fade_start = 0.8F,
                   .pancake_size = 20},
    };
}

void light_aim(struct light *light, vec3 direction) {
    struct camera looking = camera_defaults();
    camera_look_at(&looking, GLM_VEC3_ZERO, direction);
    camera_transform(&looking, light->transform);
}
