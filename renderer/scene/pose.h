/* A scene at one frame: the `scene_` uniforms of program/prelude.glsl. */
#pragma once

#include "renderer/scene/staging.h"

#include <cglm/types.h>

struct pose {
    double u;
    float time;
    vec2 size, texel_size;
    mat4 model, view, inverse_view, model_view, projection, inverse_projection;
    mat3 model_normal, model_view_normal;
    vec4 modulate;
    vec3 light_direction, light_color, ambient;
    int antialias, linear_target, prepass;
};

/* The 2D rectangle, in frame pixels. */
struct placement {
    float x, y, width, height;
};

void pose_canvas(struct pose *pose, const struct staging *staging, struct placement rectangle,
                 int frame);
void pose_spatial(struct pose *pose, const struct staging *staging, int frame);

void pose_model_matrix(const struct staging *staging, double u, mat4 model);
