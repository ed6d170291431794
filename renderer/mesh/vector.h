/* Between cglm's vectors and a vertex's plain arrays. */
#pragma once

#include <cglm/struct/vec3.h>
#include <string.h>

static inline vec3s vector_load(const float *from) {
    return (vec3s){{from[0], from[1], from[2]}};
}

static inline void vector_store(float *to, vec3s vector) {
    memcpy(to, vector.raw, sizeof vector.raw);
}

static inline bool vector_is_zero(vec3s vector) {
    return glms_vec3_norm2(vector) == 0;
}

/* Of length 1; or zero, for one that is zero or not a number. */
static inline vec3s vector_unit(vec3s vector) {
    float squared = glms_vec3_norm2(vector);
    return isnormal(squared) ? glms_vec3_scale(vector, 1 / sqrtf(squared)) : glms_vec3_zero();
}

/* In radians; a right angle where one of them is zero. */
static inline float vector_angle(vec3s a, vec3s b) {
    return acosf(glm_clamp(glms_vec3_dot(glms_vec3_normalize(a), glms_vec3_normalize(b)), -1, 1));
}
