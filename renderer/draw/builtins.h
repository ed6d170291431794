/* The values of the `scene_` uniforms, which program/prelude.glsl and the templates explain. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/scene/viewport.h"

enum { MOST_SUNS = 8, SKY_SUNS = 4, MOST_LAMPS = 32 };

struct builtins {
    /* Once a pass. */
    float time;
    vec2 size;
    mat4 view, inverse_view, projection, inverse_projection, main_inverse_view;
    vec4 ambient, fog_color, fog_shape, fog_depth;
    mat3 view_to_sky;
    vec2 sky_energy, shadow_texel, depth_range;

    /* Once an item. */
    mat4 model, model_view;
    mat3 model_normal, model_view_normal;
    vec4 modulate;
    float opacity;
    vec2 texel_size;
    vec4 region, tint, uv_limits;
    vec4 sun_direction[MOST_SUNS], sun_color[MOST_SUNS];
    mat4 sun_shadow_space[MOST_SUNS];
    vec4 sun_shadow[MOST_SUNS], sun_split_ends[MOST_SUNS];
    mat4 sun_split_map[MOST_SUNS], sun_split_tile[MOST_SUNS], sun_split_bias[MOST_SUNS];
    vec4 lamp_position[MOST_LAMPS], lamp_color[MOST_LAMPS], lamp_cone[MOST_LAMPS],
        lamp_falloff[MOST_LAMPS];
    mat4 lamp_shadow_space[MOST_LAMPS], lamp_shadow[MOST_LAMPS];
};

void builtins_begin(struct builtins *builtins, const struct viewport *viewport,
                    struct moment moment);
void builtins_set_view(struct builtins *builtins, mat4 view, mat4 projection);
void builtins_set_camera(struct builtins *builtins, const struct camera *camera, double aspect);

/* After the view. */
void builtins_set_item(struct builtins *builtins, mat4 model, vec4 modulate);

/* Where a linked program has each of them. The result lives in `arena`; NULL when out of memory. */
GLint *builtins_locate(GLuint linked, struct arena *arena);
void builtins_upload(const struct builtins *builtins, const GLint *locations);
