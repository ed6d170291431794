#include "renderer/mesh/rounding.h"

#include "renderer/mesh/tangents.h"
#include "renderer/mesh/vector.h"

#include <cglm/quat.h>

/* Godot rounds down when it stores a share as a whole number of steps. */
static float round_down(float share, float steps) {
    return (float)(int)(CLAMPED(share, 0, 1) * steps) / steps;
}

/* Swaps the octahedron's lower half with the corners of the square that it is unfolded into. */
static void fold(float *x, float *y) {
    float across = 1 - fabsf(*y), down = 1 - fabsf(*x);
    *x = *x >= 0 ? across : -across;
    *y = *y >= 0 ? down : -down;
}

/* Stores -1 to 1 in the stretch of 16 bits from the share `low` to `high`, and reads it back. */
static float round_coordinate(float coordinate, float low, float high) {
    float stored = round_down(low + (coordinate / 2 + 0.5F) * (high - low), UINT16_MAX);
    return (stored - low) / (high - low) * 2 - 1;
}

void rounding_unfold(float x, float y, float *direction) {
    float z = 1 - fabsf(x) - fabsf(y);
    if (z < 0)
        fold(&x, &y);
    float length = sqrtf(x * x + y * y + z * z);
    direction[0] = x / length;
    direction[1] = y / length;
    direction[2] = z / length;
}

/* Takes a direction to a pair of whole numbers on the unfolded octahedron, and back. */
static void round_direction(float *direction, float y_low, float y_high) {
    float sum = fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    float x = direction[0] / sum, y = direction[1] / sum;
    if (direction[2] < 0)
        fold(&x, &y);
    rounding_unfold(round_coordinate(x, 0, 1), round_coordinate(y, y_low, y_high), direction);
}

void rounding_store(struct vertex *vertex) {
    round_direction(vertex->normal, 0, 1);
    /* The half that a tangent's second number lies in tells the binormal's sign. */
    round_direction(vertex->tangent, 0.5F, vertex->tangent[3] > 0 ? 1 : 0);
    rounding_store_color(vertex);
}

void rounding_store_color(struct vertex *vertex) {
    for (int channel = 0; channel < 4; channel++)
        vertex->color[channel] = round_down(vertex->color[channel], UINT8_MAX);
}

bool rounding_can_compress(const struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (!(fabsf(glms_vec3_dot(vector_load(mesh->vertices[i].normal),
                                  vector_load(mesh->vertices[i].tangent))) <= 1e-4F))
            return false;
    return true;
}

void rounding_compress_positions(struct mesh *mesh) {
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_negate(low);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        low = glms_vec3_minv(low, vector_load(mesh->vertices[i].position));
        high = glms_vec3_maxv(high, vector_load(mesh->vertices[i].position));
    }
    vec3s size = glms_vec3_sub(high, low);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            float *coordinate = &mesh->vertices[i].position[axis];
            float share = (*coordinate - low.raw[axis]) / size.raw[axis];
            if (isfinite(share) && isfinite(size.raw[axis]))
                *coordinate = low.raw[axis] + round_down(share, UINT16_MAX) * size.raw[axis];
        }
}

/* What is stored is the axis and angle of the turn that takes the tangent to x and the normal to
 * z. The half that the angle lies in tells the binormal's sign. */
static vec3s compress_normal(const struct vertex *vertex) {
    vec3s normal = vector_load(vertex->normal), tangent = vector_load(vertex->tangent);
    mat3 frame;
    vector_store(frame[0], tangent);
    vector_store(frame[1], glms_vec3_cross(normal, tangent));
    vector_store(frame[2], normal);
    glm_mat3_transpose(frame);
    versor turn;
    glm_mat3_quat(frame, turn);
    vec3s axis = glms_vec3_scale(vector_load(turn), copysignf(1, turn[3]));
    if (!isnormal(glms_vec3_norm2(axis)))
        return normal;
    float angle = 2 * atan2f(glms_vec3_norm(axis), fabsf(turn[3]));
    float stored = round_coordinate(angle / GLM_PI_2f - 1, 0.5F, vertex->tangent[3] > 0 ? 1 : 0);
    round_direction(axis.raw, 0, 1);
    return glms_vec3_rotate(GLMS_ZUP, -(stored + 1) * GLM_PI_2f, axis);
}

void rounding_compress_normals(struct mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        struct vertex vertex = mesh->vertices[i];
        if (vertex.tangent[3] == 0)
            tangents_invent(&vertex);
        if (!vector_is_zero(vector_load(vertex.tangent)))
            vector_store(mesh->vertices[i].normal, vector_unit(compress_normal(&vertex)));
    }
}
