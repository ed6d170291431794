/* Affine transforms in doubles, which keep a small mesh whole when its node is far away. */
#pragma once

#include "renderer/mesh/vector.h"
#include "renderer/model/trs.h"

struct transform {
    double rows[3][4];
};

#define TRANSFORM_IDENTITY ((struct transform){{{1}, {0, 1}, {0, 0, 1}}})

struct transform transform_from_trs(const struct trs *trs);
struct trs transform_to_trs(const struct transform *transform);

/* A matrix is 16 numbers, by columns. */
struct transform transform_from_matrix(const float *matrix);
void transform_to_matrix(const struct transform *transform, mat4 matrix);

/* `inner` first, then `outer`. */
struct transform transform_combine(const struct transform *outer, const struct transform *inner);

/* False for one that flattens. */
bool transform_invert(const struct transform *transform, struct transform *inverse);

/* Whether it turns a right hand into a left. */
bool transform_mirrors(const struct transform *transform);

static inline void transform_point(const struct transform *transform, const float point[3],
                                   double out[3]) {
    for (int i = 0; i < 3; i++) {
        const double *row = transform->rows[i];
        out[i] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    }
}

/* What normals are transformed by, but for their length. */
struct transform transform_for_normals(const struct transform *transform);

/* Gives a unit vector, or zero for one that is zero or not a number. */
vec3s transform_direction(const struct transform *transform, const float direction[3]);
