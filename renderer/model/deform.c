#include "renderer/model/deform.h"

#include "renderer/mesh/vector.h"

#include <cglm/mat4.h>

static void add_target(const struct morph_offset *offsets, float weight, size_t count,
                       struct vertex *out) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            out[i].position[axis] += offsets[i].position[axis] * weight;
            out[i].normal[axis] += offsets[i].normal[axis] * weight;
        }
}

static void morph(const struct surface *surface, const float *weights, struct vertex *out) {
    size_t count = surface->mesh.vertex_count;
    memcpy(out, surface->mesh.vertices, count * sizeof *out);
    for (int target = 0; target < surface->morph_count; target++)
        if (weights[target] != 0)
            add_target(surface->morphs + (size_t)target * count, weights[target], count, out);
    for (size_t i = 0; i < count; i++)
        vector_store(out[i].normal, vector_unit(vector_load(out[i].normal)));
}

static inline void turn(mat4 matrix, const float *vector, vec4 out) {
    glm_vec4_scale(matrix[0], vector[0], out);
    glm_vec4_muladds(matrix[1], vector[1], out);
    glm_vec4_muladds(matrix[2], vector[2], out);
}

/* As in Godot, a normal is turned like any direction, even by a joint that stretches. */
static inline void move_vertex(mat4 matrix, const struct vertex *from, struct vertex *to) {
    vec4 position, normal, tangent;
    turn(matrix, from->position, position);
    turn(matrix, from->normal, normal);
    turn(matrix, from->tangent, tangent);
    glm_vec4_add(position, matrix[3], position);
    vector_store(to->position, vector_load(position));
    vector_store(to->normal, vector_unit(vector_load(normal)));
    vector_store(to->tangent, vector_unit(vector_load(tangent)));
}

static void skin(const struct surface *surface, const struct vertex *from, mat4 *joints, mat4 loose,
                 struct vertex *out) {
    const struct influence *influences = surface->influences;
    int count = surface->influence_count;
    for (size_t i = 0; i < surface->mesh.vertex_count; i++, influences += count) {
        mat4 sum = GLM_MAT4_ZERO_INIT;
        for (int k = 0; k < count && influences[k].weight > 0; k++)
            for (int column = 0; column < 4; column++)
                glm_vec4_muladds(joints[influences[k].joint][column], influences[k].weight,
                                 sum[column]);
        move_vertex(influences[0].weight > 0 ? sum : loose, &from[i], &out[i]);
    }
}

void deform_surface(const struct surface *surface, const float *weights, mat4 *joints, mat4 loose,
                    struct vertex *out) {
    if (surface->morphs)
        morph(surface, weights, out);
    if (joints)
        skin(surface, surface->morphs ? out : surface->mesh.vertices, joints, loose, out);
}
