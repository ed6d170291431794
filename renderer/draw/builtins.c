#include "renderer/draw/builtins.h"

#include "renderer/gl/uniform.h"

#include <cglm/cglm.h>

#define BUILTIN(member, rows, columns)                                                             \
    {                                                                                              \
        "scene_" #member, offsetof(struct builtins, member), rows, columns,                        \
            sizeof(((struct builtins *)0)->member) / (sizeof(float) * (rows) * (columns))          \
    }

static const struct {
    const char *name;
    size_t offset;
    int rows, columns, count;
} uniforms[] = {
    BUILTIN(time, 1, 1),
    BUILTIN(size, 2, 1),
    BUILTIN(view, 4, 4),
    BUILTIN(inverse_view, 4, 4),
    BUILTIN(projection, 4, 4),
    BUILTIN(inverse_projection, 4, 4),
    BUILTIN(main_inverse_view, 4, 4),
    BUILTIN(ambient, 4, 1),
    BUILTIN(fog_color, 4, 1),
    BUILTIN(fog_shape, 4, 1),
    BUILTIN(fog_depth, 4, 1),
    BUILTIN(view_to_sky, 3, 3),
    BUILTIN(sky_energy, 2, 1),
    BUILTIN(shadow_texel, 2, 1),
    BUILTIN(depth_range, 2, 1),
    BUILTIN(model, 4, 4),
    BUILTIN(model_view, 4, 4),
    BUILTIN(model_normal, 3, 3),
    BUILTIN(model_view_normal, 3, 3),
    BUILTIN(modulate, 4, 1),
    BUILTIN(opacity, 1, 1),
    BUILTIN(texel_size, 2, 1),
    BUILTIN(region, 4, 1),
    BUILTIN(tint, 4, 1),
    BUILTIN(uv_limits, 4, 1),
    BUILTIN(sun_direction, 4, 1),
    BUILTIN(sun_color, 4, 1),
    BUILTIN(sun_shadow_space, 4, 4),
    BUILTIN(sun_shadow, 4, 1),
    BUILTIN(sun_split_ends, 4, 1),
    BUILTIN(sun_split_map, 4, 4),
    BUILTIN(sun_split_tile, 4, 4),
    BUILTIN(sun_split_bias, 4, 4),
    BUILTIN(lamp_position, 4, 1),
    BUILTIN(lamp_color, 4, 1),
    BUILTIN(lamp_cone, 4, 1),
    BUILTIN(lamp_falloff, 4, 1),
    BUILTIN(lamp_shadow_space, 4, 4),
    BUILTIN(lamp_shadow, 4, 4),
};

void builtins_begin(struct builtins *builtins, const struct viewport *viewport,
                    struct moment moment) {
    builtins->time = (float)moment.time;
    builtins->size[0] = (float)viewport->width;
    builtins->size[1] = (float)viewport->height;
}

void builtins_set_view(struct builtins *builtins, mat4 view, mat4 projection) {
    glm_mat4_copy(view, builtins->view);
    glm_mat4_copy(view, builtins->inverse_view);
    glm_inv_tr(builtins->inverse_view);
    glm_mat4_copy(projection, builtins->projection);
    glm_mat4_inv(projection, builtins->inverse_projection);
}

void builtins_set_camera(struct builtins *builtins, const struct camera *camera, double aspect) {
    mat4 projection;
    camera_projection(camera, aspect, projection);
    builtins_set_view(builtins, (vec4 *)camera->view, projection);
    builtins->depth_range[0] = (float)camera->near;
    builtins->depth_range[1] = (float)camera->far;
}

/* As in Godot, normals go through the matrix itself unless it scales unevenly. */
static void normal_matrix(mat4 transform, mat3 out) {
    glm_mat4_pick3(transform, out);
    float x = glm_vec3_norm(out[0]), y = glm_vec3_norm(out[1]), z = glm_vec3_norm(out[2]);
    if (fabsf(x - y) + fabsf(x - z) > 1e-4F * x && glm_mat3_det(out) != 0) {
        glm_mat3_inv(out, out);
        glm_mat3_transpose(out);
    }
}

void builtins_set_item(struct builtins *builtins, mat4 model, vec4 modulate) {
    glm_mat4_copy(model, builtins->model);
    glm_mat4_mul(builtins->view, model, builtins->model_view);
    normal_matrix(model, builtins->model_normal);
    normal_matrix(builtins->model_view, builtins->model_view_normal);
    glm_vec4_copy(modulate, builtins->modulate);
}

GLint *builtins_locate(GLuint linked, struct arena *arena) {
    GLint *locations = arena_alloc(arena, COUNT_OF(uniforms), sizeof *locations);
    for (size_t i = 0; locations && i < COUNT_OF(uniforms); i++)
        locations[i] = glGetUniformLocation(linked, uniforms[i].name);
    return locations;
}

void builtins_upload(const struct builtins *builtins, const GLint *locations) {
    for (size_t i = 0; i < COUNT_OF(uniforms); i++)
        if (locations[i] >= 0)
            uniform_set_floats(locations[i], uniforms[i].rows, uniforms[i].columns,
                               uniforms[i].count, (const char *)builtins + uniforms[i].offset);
}
