#include "renderer/scene/drawn_mesh.h"

#include <cglm/cglm.h>

static void grow(vec3 box[2], float *point) {
    glm_vec3_minv(box[0], point, box[0]);
    glm_vec3_maxv(box[1], point, box[1]);
}

static int cell_of(vec3 whole[2], const float *point) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        float share = (point[axis] - whole[0][axis]) / (whole[1][axis] - whole[0][axis]);
        cell = cell * MODEL_GRID + (int)fminf(fmaxf(share * MODEL_GRID, 0), MODEL_GRID - 1);
    }
    return cell;
}

static void measure(struct drawn_mesh *model, const struct mesh *mesh) {
    vec3 whole[2];
    glm_aabb_invalidate(whole);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        grow(whole, mesh->vertices[i].position);
    glm_aabb_center(whole, model->bounds.center);
    for (int cell = 0; cell < MODEL_CELLS; cell++)
        glm_aabb_invalidate(model->boxes[cell]);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *point = mesh->vertices[i].position;
        grow(model->boxes[cell_of(whole, point)], point);
        model->bounds.radius =
            fmaxf(model->bounds.radius, glm_vec3_distance(point, model->bounds.center));
    }
}

struct drawn_mesh *drawn_mesh_create(const struct mesh *mesh, struct error *err) {
    struct drawn_mesh *model = calloc(1, sizeof *model);
    if (!model) {
        (void)fail_memory(err);
        return NULL;
    }
    measure(model, mesh);
    model->size =
        mesh->vertex_count * sizeof *mesh->vertices + mesh->index_count * sizeof *mesh->indices;
    if (geometry_upload(&model->geometry, mesh, err))
        return model;
    drawn_mesh_destroy(model);
    return NULL;
}

void drawn_mesh_destroy(struct drawn_mesh *model) {
    if (model)
        geometry_release(&model->geometry);
    free(model);
}

/* The pixels from `low` to `high` in clip space, with one to spare for rounding and for MSAA. */
static void to_pixels(float low, float high, float size, int *start, int *length) {
    *start = (int)fminf(fmaxf(floorf((low + 1) / 2 * size) - 1, 0), size);
    *length = (int)fminf(fmaxf(ceilf((high + 1) / 2 * size) + 1, (float)*start), size) - *start;
}

struct rect drawn_mesh_screen_box(struct drawn_mesh *model, struct pose *pose) {
    mat4 to_clip;
    glm_mat4_mul(pose->projection, pose->model_view, to_clip);
    vec3 seen[2];
    glm_aabb_invalidate(seen);
    int in_front = 0, behind = 0;
    for (int cell = 0; cell < MODEL_CELLS; cell++) {
        vec3 *box = model->boxes[cell];
        for (int corner = 0; corner < 8 && glm_aabb_isvalid(box); corner++) {
            vec4 point = {box[corner & 1][0], box[corner >> 1 & 1][1], box[corner >> 2][2], 1};
            glm_mat4_mulv(to_clip, point, point);
            *(point[3] > 0 ? &in_front : &behind) += 1;
            glm_vec3_divs(point, point[3], point);
            grow(seen, point);
        }
    }
    struct rect box = {0, 0, (int)pose->size[0], (int)pose->size[1]};
    if (!behind) {
        to_pixels(seen[0][0], seen[1][0], pose->size[0], &box.x, &box.width);
        to_pixels(seen[0][1], seen[1][1], pose->size[1], &box.y, &box.height);
    }
    return in_front && box.width && box.height ? box : (struct rect){0};
}
