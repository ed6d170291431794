#include "renderer/godot/mesh_vertices.h"

#include "renderer/mesh/rounding.h"
#include "renderer/mesh/vector.h"

/* The bits of a format. */
enum {
    HAS_NORMAL = 1,
    HAS_TANGENT,
    HAS_COLOR,
    HAS_UV,
    HAS_UV2,
    HAS_CUSTOM,
    HAS_BONES = HAS_CUSTOM + 4,
    CUSTOM_TYPES = 13, /* three bits each */
    IS_2D = 25,
    HAS_8_BONES = 27,
    IS_COMPRESSED = 29,
    HAS_POSITIONS_FIRST = 35 /* since Godot 4.2; before, each had its directions after it */
};

static bool has(const struct packed_surface *packed, int bit) {
    return packed->format >> bit & 1;
}

static size_t position_size(const struct packed_surface *packed) {
    return has(packed, IS_COMPRESSED) || has(packed, IS_2D) ? 8 : 12;
}

static size_t directions_size(const struct packed_surface *packed) {
    return (has(packed, HAS_NORMAL) ? 4 : 0) +
           (has(packed, HAS_TANGENT) && !has(packed, IS_COMPRESSED) ? 4 : 0);
}

static size_t attributes_size(const struct packed_surface *packed) {
    static const uint8_t custom_sizes[] = {4, 4, 4, 8, 4, 8, 12, 16};
    size_t size = has(packed, HAS_COLOR) ? 4 : 0;
    for (int bit = HAS_UV; bit <= HAS_UV2; bit++)
        size += !has(packed, bit) ? 0 : has(packed, IS_COMPRESSED) ? 4 : 8;
    for (int i = 0; i < 4; i++)
        if (has(packed, HAS_CUSTOM + i))
            size += custom_sizes[packed->format >> (CUSTOM_TYPES + 3 * i) & 7];
    return size;
}

size_t mesh_vertices_size(const struct packed_surface *packed) {
    return packed->vertex_count * (position_size(packed) + directions_size(packed));
}

bool mesh_vertices_are_whole(const struct packed_surface *packed) {
    return packed->vertices.size >= mesh_vertices_size(packed) &&
           packed->attributes.size >= packed->vertex_count * attributes_size(packed);
}

bool mesh_vertices_have_custom(const struct packed_surface *packed) {
    return packed->format >> HAS_CUSTOM & 15;
}

size_t mesh_vertices_influence_count(const struct packed_surface *packed) {
    return !has(packed, HAS_BONES) ? 0 : has(packed, HAS_8_BONES) ? MOST_INFLUENCES : 4;
}

/* From 0 to 1. */
static float share_at(const uint8_t *data, size_t index) {
    return (float)(data[2 * index] | data[2 * index + 1] << 8) / UINT16_MAX;
}

static float signed_share_at(const uint8_t *data, size_t index) {
    return share_at(data, index) * 2 - 1;
}

/* The normal and the tangent are a turn of z and x: its axis, and an angle that has the sign too.
 */
static void read_compressed(const struct packed_surface *packed, const uint8_t *position,
                            const uint8_t *directions, struct vertex *vertex) {
    for (size_t i = 0; i < 3; i++)
        vertex->position[i] = (float)(packed->box[i] + share_at(position, i) * packed->box[3 + i]);
    if (!has(packed, HAS_NORMAL))
        return;
    vec3s axis;
    rounding_unfold(signed_share_at(directions, 0), signed_share_at(directions, 1), axis.raw);
    float turn = signed_share_at(position, 3), angle = -fabsf(turn) * GLM_PIf;
    vector_store(vertex->normal, glms_vec3_rotate(GLMS_ZUP, angle, axis));
    vector_store(vertex->tangent, glms_vec3_rotate(GLMS_XUP, angle, axis));
    vertex->tangent[3] = turn > 0 ? 1 : -1;
}

static void read_plain(const struct packed_surface *packed, const uint8_t *position,
                       const uint8_t *directions, struct vertex *vertex) {
    memcpy(vertex->position, position, position_size(packed));
    if (has(packed, HAS_NORMAL)) {
        rounding_unfold(signed_share_at(directions, 0), signed_share_at(directions, 1),
                        vertex->normal);
        directions += 4;
    }
    if (has(packed, HAS_TANGENT)) {
        float y = signed_share_at(directions, 1);
        rounding_unfold(signed_share_at(directions, 0), fabsf(y) * 2 - 1, vertex->tangent);
        vertex->tangent[3] = y < 0 ? -1 : 1;
    }
}

/* Gives what follows it. */
static const uint8_t *read_uv(const struct packed_surface *packed, const uint8_t *data,
                              const double *scale, float uv[2]) {
    if (!has(packed, IS_COMPRESSED)) {
        memcpy(uv, data, 8);
        return data + 8;
    }
    const double *all = packed->uv_scale;
    bool is_scaled = all[0] != 0 || all[1] != 0 || all[2] != 0 || all[3] != 0;
    for (size_t i = 0; i < 2; i++)
        uv[i] = is_scaled ? (share_at(data, i) - 0.5F) * (float)scale[i] : share_at(data, i);
    return data + 4;
}

static void read_attributes(const struct packed_surface *packed, const uint8_t *data,
                            struct vertex *vertex) {
    for (int i = 0; has(packed, HAS_COLOR) && i < 4; i++)
        vertex->color[i] = (float)*data++ / UINT8_MAX;
    if (has(packed, HAS_UV))
        data = read_uv(packed, data, packed->uv_scale, vertex->uv);
    if (has(packed, HAS_UV2))
        read_uv(packed, data, packed->uv_scale + 2, vertex->uv2);
}

void mesh_vertices_read(const struct packed_surface *packed, size_t index, struct vertex *vertex) {
    size_t own = position_size(packed), other = directions_size(packed);
    const uint8_t *data = packed->vertices.data;
    bool are_apart = has(packed, HAS_POSITIONS_FIRST);
    const uint8_t *position = data + index * (are_apart ? own : own + other);
    const uint8_t *directions =
        are_apart ? data + packed->vertex_count * own + index * other : position + own;
    if (!has(packed, HAS_NORMAL)) {
        /* As Godot's shaders are given them. */
        vector_store(vertex->normal, GLMS_ZUP);
        glm_vec4_ucopy((vec4){-1, 0, 0, 1}, vertex->tangent);
    }
    if (has(packed, IS_COMPRESSED))
        read_compressed(packed, position, directions, vertex);
    else
        read_plain(packed, position, directions, vertex);
    if (packed->attributes.size)
        read_attributes(packed, packed->attributes.data + index * attributes_size(packed), vertex);
}
