#include "renderer/scene/camera.h"

#include <cglm/cglm.h>

struct camera camera_defaults(void) {
    return (struct camera){.view = GLM_MAT4_IDENTITY_INIT,
                           .fov = 75,
                           .size = 1,
                           .near = 0.05,
                           .far = 4000,
                           .layers = 0xFFFFF};
}

/* Godot's look_at has no answer straight up or down; there, -z is the top of the picture. */
void camera_look_at(struct camera *camera, vec3 eye, vec3 target) {
    vec3 forward;
    glm_vec3_sub(target, eye, forward);
    bool is_vertical = hypotf(forward[0], forward[2]) <= 1e-6F * fabsf(forward[1]);
    glm_lookat(eye, target, is_vertical ? (vec3){0, 0, copysignf(1, forward[1])} : GLM_YUP,
               camera->view);
}

void camera_place(struct camera *camera, mat4 transform) {
    glm_mat4_copy(transform, camera->view);
    for (int axis = 0; axis < 3; axis++) {
        float *column = camera->view[axis];
        for (int before = 0; before < axis; before++)
            glm_vec3_muladds(camera->view[before], -glm_vec3_dot(camera->view[before], column),
                             column);
        glm_vec3_normalize(column);
    }
    glm_inv_tr(camera->view);
}

void camera_transform(const struct camera *camera, mat4 transform) {
    glm_mat4_copy((vec4 *)camera->view, transform);
    glm_inv_tr(transform);
}

static void half_sides(const struct camera *camera, double aspect, double distance,
                       double half[2]) {
    double kept = camera->projection == PROJECTION_ORTHOGONAL
                      ? camera->size / 2
                      : tan(camera->fov * M_PI / 360) * distance;
    half[0] = camera->keeps_width ? kept : kept * aspect;
    half[1] = camera->keeps_width ? kept / aspect : kept;
}

void camera_extent(const struct camera *camera, double aspect, double distance, vec2 half) {
    double sides[2];
    half_sides(camera, aspect, distance, sides);
    half[0] = (float)sides[0];
    half[1] = (float)sides[1];
}

void camera_projection(const struct camera *camera, double aspect, mat4 projection) {
    double half[2], near = camera->near, far = camera->far;
    half_sides(camera, aspect, 1, half);
    glm_mat4_zero(projection);
    projection[0][0] = (float)(1 / half[0]);
    projection[1][1] = (float)(-1 / half[1]);
    if (camera->projection == PROJECTION_ORTHOGONAL) {
        projection[2][2] = (float)(1 / (far - near));
        projection[3][2] = (float)(far / (far - near));
        projection[3][3] = 1;
    } else {
        projection[2][2] = (float)(near / (far - near));
        projection[2][3] = -1;
        projection[3][2] = (float)(near * far / (far - near));
    }
}
