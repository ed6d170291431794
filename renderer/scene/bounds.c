#include "renderer/scene/bounds.h"

#include <cglm/cglm.h>

/* With fewer, the cells would have more corners than the mesh has vertices. */
enum { LEAST_VERTICES_FOR_GRID = 1000 };

void bounds_grow(vec3 box[2], const float *point) {
    for (int axis = 0; axis < 3; axis++) {
        box[0][axis] = LESSER(point[axis], box[0][axis]);
        box[1][axis] = GREATER(point[axis], box[1][axis]);
    }
}

static int cell_of(vec3 box[2], const float *point) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        float place = (point[axis] - box[0][axis]) / (box[1][axis] - box[0][axis]) * BOUNDS_GRID;
        cell = cell * BOUNDS_GRID + (place > 0 ? (int)LESSER(place, BOUNDS_GRID - 1) : 0);
    }
    return cell;
}

void bounds_measure(struct bounds *bounds, const struct mesh *mesh) {
    glm_aabb_invalidate(bounds->box);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        bounds_grow(bounds->box, mesh->vertices[i].position);
    bool has_grid = mesh->vertex_count >= LEAST_VERTICES_FOR_GRID;
    bounds->cell_count = has_grid ? COUNT_OF(bounds->cells) : 1;
    for (int cell = 0; cell < bounds->cell_count; cell++)
        glm_aabb_invalidate(bounds->cells[cell]);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *point = mesh->vertices[i].position;
        bounds_grow(bounds->cells[has_grid ? cell_of(bounds->box, point) : 0], point);
    }
}

/* The pixels from `low` to `high` in clip space, with one to spare for rounding and for MSAA. */
static void to_pixels(float low, float high, float size, int *start, int *length) {
    *start = (int)fminf(fmaxf(floorf((low + 1) / 2 * size) - 1, 0), size);
    *length = (int)fminf(fmaxf(ceilf((high + 1) / 2 * size) + 1, (float)*start), size) - *start;
}

struct rect bounds_on_screen(struct bounds *bounds, mat4 to_clip, int width, int height) {
    vec3 seen[2];
    glm_aabb_invalidate(seen);
    int in_front = 0, behind = 0;
    for (int cell = 0; cell < bounds->cell_count; cell++) {
        vec3 *box = bounds->cells[cell];
        for (int corner = 0; corner < 8 && glm_aabb_isvalid(box); corner++) {
            vec4 point = {box[corner & 1][0], box[corner >> 1 & 1][1], box[corner >> 2][2], 1};
            glm_mat4_mulv(to_clip, point, point);
            *(point[3] > 0 ? &in_front : &behind) += 1;
            glm_vec3_divs(point, point[3], point);
            bounds_grow(seen, point);
        }
    }
    struct rect box = {0, 0, width, height};
    if (!behind) {
        to_pixels(seen[0][0], seen[1][0], (float)width, &box.x, &box.width);
        to_pixels(seen[0][1], seen[1][1], (float)height, &box.y, &box.height);
    }
    return in_front && box.width && box.height ? box : (struct rect){0};
}

bool bounds_meet_ball(vec3 box[2], const float *ball) {
    float square = 0;
    for (int axis = 0; axis < 3; axis++)
        square += glm_pow2(ball[axis] - CLAMPED(ball[axis], box[0][axis], box[1][axis]));
    return square <= ball[3] * ball[3];
}
