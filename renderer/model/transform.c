#include "renderer/model/transform.h"

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double *a, const double *b, double out[3]) {
    out[0] = a[1] * b[2] - a[2] * b[1];
    out[1] = a[2] * b[0] - a[0] * b[2];
    out[2] = a[0] * b[1] - a[1] * b[0];
}

/* Gives the length that it had. */
static double normalize(double vector[3]) {
    double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 3; i++)
        vector[i] = isnormal(length) ? vector[i] / length : 0;
    return length;
}

struct transform transform_from_trs(const struct trs *trs) {
    const double x = trs->rotation[0], y = trs->rotation[1], z = trs->rotation[2],
                 w = trs->rotation[3], squared = x * x + y * y + z * z + w * w;
    const double k = squared > 0 ? 2 / squared : 0;
    const double turn[3][3] = {{1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)},
                               {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)},
                               {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)}};
    struct transform transform;
    for (int i = 0; i < 3; i++) {
        double *row = transform.rows[i];
        for (int axis = 0; axis < 3; axis++)
            row[axis] = turn[i][axis] * trs->scale[axis];
        row[2] += row[0] * trs->shear[1] + row[1] * trs->shear[2];
        row[1] += row[0] * trs->shear[0];
        row[3] = trs->translation[i];
    }
    return transform;
}

/* Takes from `vector` its part along a unit `axis` of that scale, and gives the part as a shear. */
static double take_shear(double vector[3], const double axis[3], double scale) {
    double part = dot(vector, axis);
    for (int i = 0; i < 3; i++)
        vector[i] -= part * axis[i];
    return scale != 0 ? part / scale : 0;
}

/* A scale of zero leaves an axis without a direction, and any at right angles to the rest does. */
static void complete_axes(double axes[3][3]) {
    for (int i = 0; i < 3; i++) {
        double *axis = axes[i];
        for (int trial = 0; trial < 3 && dot(axis, axis) == 0; trial++) {
            axis[trial] = 1;
            take_shear(axis, axes[(i + 1) % 3], 1);
            take_shear(axis, axes[(i + 2) % 3], 1);
            if (normalize(axis) < 0.5)
                memset(axis, 0, sizeof axes[i]);
        }
    }
}

/* Each row is the quaternion times one of its own four numbers; the largest is the most exact. */
static void find_rotation(double axes[3][3], double rotation[4]) {
    const double *x = axes[0], *y = axes[1], *z = axes[2];
    const double rows[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
                               {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                               {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                               {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        rotation[i] = rows[best][i] / (2 * sqrt(rows[best][best]));
}

struct trs transform_to_trs(const struct transform *transform) {
    struct trs trs;
    double axes[3][3], across[3];
    for (int i = 0; i < 3; i++) {
        trs.translation[i] = transform->rows[i][3];
        for (int axis = 0; axis < 3; axis++)
            axes[axis][i] = transform->rows[i][axis];
    }
    trs.scale[0] = normalize(axes[0]);
    trs.shear[0] = take_shear(axes[1], axes[0], trs.scale[0]);
    trs.scale[1] = normalize(axes[1]);
    trs.shear[1] = take_shear(axes[2], axes[0], trs.scale[0]);
    trs.shear[2] = take_shear(axes[2], axes[1], trs.scale[1]);
    trs.scale[2] = normalize(axes[2]);
    complete_axes(axes);
    /* As in Godot, a mirror makes all three scales negative. */
    cross(axes[0], axes[1], across);
    double sign = dot(across, axes[2]) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; axis++) {
        trs.scale[axis] *= sign;
        for (int i = 0; i < 3; i++)
            axes[axis][i] *= sign;
    }
    find_rotation(axes, trs.rotation);
    return trs;
}

struct trs trs_from_matrix(mat4 matrix) {
    struct transform transform = transform_from_matrix((const float *)matrix);
    return transform_to_trs(&transform);
}

struct transform transform_from_matrix(const float *matrix) {
    struct transform transform;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            transform.rows[row][column] = matrix[4 * column + row];
    return transform;
}

void transform_to_matrix(const struct transform *transform, mat4 matrix) {
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            matrix[column][row] = (float)transform->rows[row][column];
        matrix[column][3] = column == 3 ? 1 : 0;
    }
}

struct transform transform_combine(const struct transform *outer, const struct transform *inner) {
    struct transform product = {0};
    for (int row = 0; row < 3; row++) {
        product.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 3; i++)
                product.rows[row][column] += outer->rows[row][i] * inner->rows[i][column];
    }
    return product;
}

/* The cofactors are the inverse transposed, times the determinant, which this gives. */
static double find_cofactors(const struct transform *transform, struct transform *cofactors) {
    *cofactors = (struct transform){0};
    for (int row = 0; row < 3; row++)
        cross(transform->rows[(row + 1) % 3], transform->rows[(row + 2) % 3], cofactors->rows[row]);
    return dot(transform->rows[0], cofactors->rows[0]);
}

bool transform_invert(const struct transform *transform, struct transform *inverse) {
    struct transform cofactors;
    double determinant = find_cofactors(transform, &cofactors);
    if (!isnormal(determinant))
        return false;
    *inverse = (struct transform){0};
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++) {
            inverse->rows[row][i] = cofactors.rows[i][row] / determinant;
            inverse->rows[row][3] -= inverse->rows[row][i] * transform->rows[i][3];
        }
    return true;
}

bool transform_mirrors(const struct transform *transform) {
    struct transform cofactors;
    return find_cofactors(transform, &cofactors) < 0;
}

struct transform transform_for_normals(const struct transform *transform) {
    struct transform cofactors;
    if (find_cofactors(transform, &cofactors) >= 0)
        return cofactors;
    return transform_combine(&(struct transform){{{-1}, {0, -1}, {0, 0, -1}}}, &cofactors);
}

vec3s transform_direction(const struct transform *transform, const float direction[3]) {
    const double from[3] = {direction[0], direction[1], direction[2]};
    double to[3];
    for (int row = 0; row < 3; row++)
        to[row] = dot(transform->rows[row], from);
    normalize(to);
    return (vec3s){{to[0], to[1], to[2]}};
}
