#include "renderer/draw/occlusion.h"

#include "renderer/draw/depth_samples.h"

#include <cglm/cglm.h>
#include <string.h>

enum { TILE = 8, MOST_PIXELS = 1 << 22 };

struct culler {
    struct draw_state *state;
    struct depth_samples samples;
    struct screen_point *points; /* of the item at hand */
    uint32_t *kept;              /* room for its indices */
    uint8_t *touched;            /* for each tile of the frame */
    int columns, rows;
};

/* Whether it is drawn just where its mesh is, and hides all that is behind. */
static bool is_plain(const struct draw_item *item) {
    const struct render_state *state = &item->material->state;
    return item->is_seen && draw_item_is_opaque(item) && state->depth_write &&
           state->depth_test == DEPTH_TEST_NEARER && !state->shapes_depth &&
           state->topology == TOPOLOGY_TRIANGLES &&
           item->geometry->mesh->primitive == PRIMITIVE_TRIANGLES;
}

/* A vertex that the driver would clip, or that is far out of the frame, gets a negative depth. */
VECTORISED static void project_vertices(const struct mesh *mesh, mat4 to_frame,
                                        struct screen_point *restrict points) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *at = mesh->vertices[i].position;
        vec4 place;
        for (int k = 0; k < 4; k++)
            place[k] = to_frame[0][k] * at[0] + to_frame[1][k] * at[1] + to_frame[2][k] * at[2] +
                       to_frame[3][k];
        float x = place[0] / place[3], y = place[1] / place[3], depth = place[2] / place[3];
        bool is_sure = (place[3] > 0) & (depth > 0) & (depth < 1) &
                       (fabsf(x) < DEPTH_SAMPLES_REACH) & (fabsf(y) < DEPTH_SAMPLES_REACH);
        points[i] = (struct screen_point){rintf(x * DEPTH_SAMPLES_SNAP) / DEPTH_SAMPLES_SNAP,
                                          rintf(y * DEPTH_SAMPLES_SNAP) / DEPTH_SAMPLES_SNAP,
                                          is_sure ? depth : -1};
    }
}

static void project(struct culler *culler, const struct draw_item *item) {
    struct draw_state *state = culler->state;
    vec3 half = {(float)state->viewport->width / 2, (float)state->viewport->height / 2, 1};
    mat4 to_frame;
    glm_scale_make(to_frame, half);
    glm_translate(to_frame, (vec3){1, 1, 0});
    glm_mat4_mul(to_frame, state->builtins.projection, to_frame);
    mat4 model_view;
    glm_mat4_mul(state->builtins.view, item->source->transform, model_view);
    glm_mat4_mul(to_frame, model_view, to_frame);
    project_vertices(item->geometry->mesh, to_frame, culler->points);
}

/* False if its place is not known. */
static inline bool place_triangle(const struct culler *culler, const uint32_t *indices,
                                  struct screen_triangle *triangle) {
    for (int i = 0; i < 3; i++) {
        triangle->corners[i] = culler->points[indices[i]];
        if (triangle->corners[i].depth < 0)
            return false;
    }
    depth_samples_measure(&culler->samples, triangle);
    return true;
}

/* The sign of the area of a triangle that is not culled, or else faces the camera. */
static float shown_sign(const struct draw_item *item) {
    bool is_mirrored = glm_mat4_det(item->source->transform) < 0;
    return is_mirrored != (item->material->state.cull == CULL_FRONT) ? 1 : -1;
}

/* Backs are left out even where they are drawn, since they seldom hide anything. */
static void draw_depths(struct culler *culler, const struct draw_item *item) {
    const struct mesh *mesh = item->geometry->mesh;
    float sign = shown_sign(item);
    project(culler, item);
    struct screen_triangle triangle;
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 3)
        if (place_triangle(culler, mesh->indices + i, &triangle) && triangle.box.width &&
            triangle.area * sign > 0)
            depth_samples_draw(&culler->samples, &triangle);
}

static void touch(struct culler *culler, struct rect box) {
    int left = box.x / TILE, right = (box.x + box.width - 1) / TILE;
    for (int row = box.y / TILE; row <= (box.y + box.height - 1) / TILE; row++)
        memset(culler->touched + row * culler->columns + left, 1, (size_t)(right - left) + 1);
}

static bool keep_shown(struct culler *culler, struct draw_item *item) {
    const struct mesh *mesh = item->geometry->mesh;
    float sign = item->material->state.cull == CULL_DISABLED ? 0 : shown_sign(item);
    bool has_unplaced = false;
    size_t count = 0;
    project(culler, item);
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 3) {
        struct screen_triangle triangle;
        if (!place_triangle(culler, mesh->indices + i, &triangle))
            has_unplaced = true;
        else if (triangle.box.width && triangle.area * sign >= 0 &&
                 (triangle.area == 0 || depth_samples_show(&culler->samples, &triangle)))
            touch(culler, triangle.box);
        else
            continue;
        memcpy(culler->kept + count, mesh->indices + i, 3 * sizeof *mesh->indices);
        count += 3;
    }
    if (has_unplaced)
        touch(culler, item->on_screen);
    item->is_seen = count > 0;
    item->shown = (struct index_list){
        arena_copy(&culler->state->arena, culler->kept, count * sizeof *culler->kept), count};
    return item->shown.indices;
}

/* One area for each run of touched tiles. */
static bool list_areas(const struct culler *culler, struct plan *plan) {
    size_t most = (size_t)culler->rows * (size_t)(culler->columns / 2 + 1);
    plan->areas = arena_alloc(&culler->state->arena, most, sizeof *plan->areas);
    plan->area_count = 0;
    for (int row = 0; plan->areas && row < culler->rows; row++) {
        const uint8_t *touched = culler->touched + row * culler->columns;
        for (int left = 0, end = 0; left < culler->columns; left = ++end) {
            while (end < culler->columns && touched[end])
                end++;
            struct rect run = {left * TILE, row * TILE, (end - left) * TILE, TILE};
            if (run.width)
                plan->areas[plan->area_count++] = rect_within(run, plan->box);
        }
    }
    return plan->areas;
}

static bool begin(struct culler *culler, const struct plan *plan) {
    struct draw_state *state = culler->state;
    size_t vertices = 0, indices = 0;
    for (const struct draw_item *item = plan->items; item < plan->items + plan->count; item++)
        if (is_plain(item)) {
            vertices = GREATER(vertices, item->geometry->mesh->vertex_count);
            indices = GREATER(indices, item->geometry->mesh->index_count);
        }
    culler->columns = (state->viewport->width + TILE - 1) / TILE;
    culler->rows = (state->viewport->height + TILE - 1) / TILE;
    culler->points = arena_alloc(&state->arena, vertices, sizeof *culler->points);
    culler->kept = arena_alloc(&state->arena, indices, sizeof *culler->kept);
    culler->touched = arena_alloc(&state->arena, (size_t)culler->rows, (size_t)culler->columns);
    return culler->points && culler->kept && culler->touched &&
           (!indices || depth_samples_begin(&culler->samples, plan->box, &state->gpu->depths));
}

bool occlusion_cull(struct draw_state *state, struct plan *plan) {
    /* A hidden triangle may still decide what is written to the stencil. */
    if (plan->has_stencil || rect_area(plan->box) > MOST_PIXELS)
        return true;
    struct culler culler = {state};
    struct draw_item *end = plan->items + plan->count;
    bool ok = begin(&culler, plan);
    for (struct draw_item *item = plan->items; ok && item < end; item++)
        if (is_plain(item))
            draw_depths(&culler, item);
    for (struct draw_item *item = plan->items; ok && item < end; item++) {
        if (is_plain(item))
            ok = keep_shown(&culler, item);
        else if (item->is_seen)
            touch(&culler, item->on_screen);
    }
    return (ok && list_areas(&culler, plan)) || fail_memory(state->err);
}
