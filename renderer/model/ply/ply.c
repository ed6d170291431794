/* ply_read(): vertices and faces, with the colours and UVs of either. */
#include "renderer/model/ply/ply.h"

#include "renderer/mesh/polygon.h"
#include "renderer/mesh/shape.h"
#include "renderer/model/faces.h"
#include "renderer/model/formats.h"
#include "renderer/model/images.h"
#include "renderer/model/phong.h"

#include <string.h>

/* A vertex or a face, and the surface so far. */
struct body {
    struct ply *ply;
    struct vertex item;
    struct buffer corners, uvs; /* of a face: uint32_t, and floats */
    struct shape shape;
};

/* Point cloud tools keep 0xAARRGGBB in one number, which they may call a float. */
static void unpack_color(const struct ply_type *type, double value, float color[4]) {
    uint32_t bits = (uint32_t)(int64_t)CLAMPED(value, INT32_MIN, UINT32_MAX);
    if (type->kind == PLY_REAL && value != floor(value))
        memcpy(&bits, &(float){(float)value}, sizeof bits);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = (float)(bits >> (16 - 8 * channel) & UINT8_MAX) / UINT8_MAX;
}

/* Whether wider numbers go up to 1 or to 255 shows only when all are read. */
static float read_channel(const struct ply_type *type, double value) {
    if (type->size == 1)
        return (float)((value < 0 ? value + 256 : value) / UINT8_MAX);
    return (float)(type->size == 2 && value > UINT8_MAX ? value / UINT16_MAX * UINT8_MAX : value);
}

static void store(struct body *body, const struct ply_property *property, double value) {
    struct vertex *item = &body->item;
    int role = property->role;
    if (role == PLY_CORNERS)
        buffer_append(&body->corners,
                      &(uint32_t){value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX},
                      sizeof(uint32_t));
    else if (role == PLY_CORNER_UVS)
        buffer_append(&body->uvs, &(float){(float)value}, sizeof(float));
    else if (role == PLY_PACKED_COLOR)
        unpack_color(property->type, value, item->color);
    else if (role >= PLY_RED)
        item->color[role - PLY_RED] = read_channel(property->type, value);
    else if (role >= PLY_U)
        item->uv[role - PLY_U] = (float)(role == PLY_U ? value : 1 - value);
    else if (role >= PLY_NX)
        item->normal[role - PLY_NX] = (float)value;
    else if (role >= PLY_X)
        item->position[role - PLY_X] = reader_from_origin(body->ply->reader, role - PLY_X, value);
}

static bool read_item(struct body *body, const struct ply_element *element) {
    struct ply *ply = body->ply;
    bool is_known = element == ply->vertices || element == ply->faces;
    ply_start_item(ply);
    body->item = PLAIN_VERTEX;
    buffer_clear(&body->corners);
    buffer_clear(&body->uvs);
    for (int i = 0; i < element->property_count; i++) {
        const struct ply_property *property = &element->properties[i];
        double length = 1, value = 0;
        if (property->length_type && !(ply_read_value(ply, property->length_type, &length) &&
                                       length >= 0 && length <= UINT32_MAX))
            return false;
        for (int64_t k = 0; k < (int64_t)length; k++) {
            if (!ply_read_value(ply, property->type, &value))
                return false;
            if (is_known)
                store(body, property, value);
        }
    }
    return element->property_count > 0;
}

static bool has_color(const struct ply_element *element) {
    return element && (element->has[PLY_RED] || element->has[PLY_PACKED_COLOR]);
}

/* A face with a colour or UVs of its own gets vertices of its own. */
static void copy_corners(struct body *body, uint32_t *corners, size_t count) {
    const float *uvs = (void *)body->uvs.data;
    for (size_t i = 0; i < count && !body->shape.vertices.failed; i++) {
        if (corners[i] >= body->ply->vertices->count) {
            corners[i] = UINT32_MAX;
            continue;
        }
        struct vertex vertex = ((struct vertex *)(void *)body->shape.vertices.data)[corners[i]];
        if (has_color(body->ply->faces) && !has_color(body->ply->vertices))
            memcpy(vertex.color, body->item.color, sizeof vertex.color);
        if (body->uvs.size == count * sizeof vertex.uv) {
            vertex.uv[0] = uvs[2 * i];
            vertex.uv[1] = 1 - uvs[2 * i + 1];
        }
        corners[i] = shape_add_vertex(&body->shape, &vertex);
    }
}

static bool add_face(struct body *body) {
    const struct reader *reader = body->ply->reader;
    uint32_t *corners = (void *)body->corners.data;
    size_t count = body->corners.size / sizeof *corners;
    if (count <= POLYGON_MAX_CORNERS && (body->uvs.size || has_color(body->ply->faces)))
        copy_corners(body, corners, count);
    struct mesh pool;
    return (!body->corners.failed || fail_memory(reader->err)) &&
           shape_to_mesh(&body->shape, &pool, reader->err) &&
           faces_cut(reader, &pool, corners, count, &body->shape.indices) &&
           reader_check_triangles(reader, (int64_t)pool.index_count / 3);
}

static bool read_items(struct body *body, const struct ply_element *element, bool adds_faces) {
    for (int64_t i = 0; i < element->count; i++) {
        if (!read_item(body, element))
            return reader_fail(body->ply->reader,
                               "it is cut off, or differs from what its header says");
        if (element == body->ply->vertices)
            shape_add_vertex(&body->shape, &body->item);
        if (adds_faces && !add_face(body))
            return false;
    }
    return true;
}

/* Faces that come before their vertices are read a second time. */
static bool read_body(struct body *body) {
    struct ply *ply = body->ply;
    struct bytes at_faces = {0};
    for (const struct ply_element *element = ply->elements;
         element < ply->elements + ply->element_count; element++) {
        at_faces = element == ply->faces ? ply->rest : at_faces;
        if (!read_items(body, element, element == ply->faces && element > ply->vertices))
            return false;
    }
    ply->rest = at_faces;
    return !ply->faces || ply->faces > ply->vertices || read_items(body, ply->faces, true);
}

static bool give_material(const struct ply *ply, struct surface *surface) {
    struct reader *reader = ply->reader;
    struct phong phong = PHONG_DEFAULTS;
    reader->model->has_textures = ply->texture.size && surface->has_uvs;
    if (reader->model->has_textures && reader->options->textures) {
        const char *name = reader_copy_text(reader, ply->texture.data, ply->texture.size);
        if (!name ||
            !images_find(reader, reader->file->path, name, &phong.maps[PHONG_DIFFUSE].texture))
            return false;
    }
    surface->material = phong_add(reader, "", &phong, surface->has_colors);
    return surface->material != NO_INDEX;
}

static bool add_surface(struct body *body) {
    const struct ply *ply = body->ply;
    struct mesh pool;
    if (!shape_to_mesh(&body->shape, &pool, ply->reader->err))
        return false;
    if (pool.vertex_count == 0)
        return true;
    struct surface *surface = faces_add_surface(ply->reader, &pool, PRIMITIVE_TRIANGLES,
                                                buffer_bytes(&body->shape.indices));
    if (!surface)
        return false;
    phong_mend_colors(&surface->mesh);
    /* Normals on a cloud of points are for making a surface, and would leave its far side dark. */
    surface->has_own_normals = ply->vertices->has[PLY_NX] && pool.index_count;
    surface->has_colors = has_color(ply->vertices) || has_color(ply->faces);
    surface->has_uvs = ply->vertices->has[PLY_U] || (ply->faces && ply->faces->has[PLY_CORNER_UVS]);
    return give_material(ply, surface) && reader_add_placed_node(ply->reader, "", 0);
}

static bool check_header(const struct ply *ply) {
    const struct ply_element *vertices = ply->vertices;
    int64_t faces = ply->faces ? ply->faces->count : 0;
    if (!vertices || !vertices->has[PLY_X] || !vertices->has[PLY_X + 1] ||
        !vertices->has[PLY_X + 2])
        return reader_fail(ply->reader, "its vertices do not have x, y and z");
    if (faces && !ply->faces->has[PLY_CORNERS])
        return reader_fail(ply->reader, "its faces do not have vertex_indices");
    for (int i = 0; i < ply->element_count; i++)
        if (!faces && ply->elements[i].count && ply->elements[i].has[PLY_CORNERS])
            warnings_add(ply->reader->warnings,
                         "the PLY file's strips or grid are not read, so it is drawn as points");
    return reader_check_triangles(ply->reader, faces ? faces : vertices->count);
}

bool ply_read(struct reader *reader) {
    struct ply ply = {reader, reader->bytes};
    struct body body = {&ply};
    bool ok = ply_read_header(&ply) && check_header(&ply) && read_body(&body) && add_surface(&body);
    buffer_release(&body.corners);
    buffer_release(&body.uvs);
    buffer_release(&body.shape.vertices);
    buffer_release(&body.shape.indices);
    return ok;
}
