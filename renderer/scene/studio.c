#include "renderer/scene/studio.h"

#include "renderer/image/radiance.h"

#include <cglm/cglm.h>

/* Rectangles of light with soft edges. Angles are in degrees, and sizes are slopes from the middle
 * to the edge. */
static const struct soft_box {
    float azimuth, elevation, width, height;
    vec3 light;
} boxes[] = {
    {-38, 50, 0.42F, 0.34F, {2.0F, 1.95F, 1.87F}}, /* the key */
    {62, 14, 0.30F, 0.55F, {0.62F, 0.67F, 0.76F}}, /* the fill */
    {150, 32, 0.22F, 0.50F, {2.6F, 2.65F, 2.8F}},  /* and two that draw the rims */
    {-118, 12, 0.12F, 0.55F, {2.0F, 2.0F, 2.05F}},
};

static void toward(const struct soft_box *box, vec3 direction) {
    float around = glm_rad(box->azimuth), up = glm_rad(box->elevation);
    glm_vec3_copy((vec3){cosf(up) * sinf(around), sinf(up), cosf(up) * cosf(around)}, direction);
}

void studio_light_direction(vec3 direction) {
    toward(&boxes[0], direction);
    glm_vec3_negate(direction);
}

/* A dim floor, a bright horizon for metal to show, and a grey ceiling. */
static float room(const float *direction) {
    float up = direction[1];
    float floor = 0.08F + 0.08F * glm_smoothstep(-0.9F, -0.1F, up);
    float wall = 0.34F - 0.14F * glm_smoothstep(0.1F, 0.8F, up);
    return glm_lerp(floor, wall, glm_smoothstep(-0.16F, 0.04F, up));
}

static float edge(float slope, float size) {
    return 1 - glm_smoothstep(size - 0.06F, size + 0.06F, fabsf(slope));
}

bool studio_radiance(struct texture *radiance, struct error *err) {
    enum { SIDE = RADIANCE_SOURCE_SIDE };
    mat3 frames[COUNT_OF(boxes)];
    for (size_t k = 0; k < COUNT_OF(boxes); k++) {
        toward(&boxes[k], frames[k][2]);
        glm_vec3_crossn(GLM_YUP, frames[k][2], frames[k][0]);
        glm_vec3_cross(frames[k][2], frames[k][0], frames[k][1]);
        glm_mat3_transpose(frames[k]);
    }
    vec4 *texels = calloc((size_t)SIDE * SIDE, sizeof *texels);
    if (!texels)
        return fail_memory(err);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec3 direction, own;
        radiance_direction(i % SIDE, i / SIDE, SIDE, direction);
        glm_vec3_fill(texels[i], room(direction));
        for (size_t k = 0; k < COUNT_OF(boxes); k++) {
            glm_mat3_mulv(frames[k], direction, own);
            if (own[2] > 0.5F)
                glm_vec3_muladds((float *)boxes[k].light,
                                 edge(own[0] / own[2], boxes[k].width) *
                                     edge(own[1] / own[2], boxes[k].height),
                                 texels[i]);
        }
    }
    bool ok = radiance_filter(texels, radiance, err);
    free(texels);
    return ok;
}
