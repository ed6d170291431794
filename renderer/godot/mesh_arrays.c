#include "renderer/godot/mesh_arrays.h"

#include "renderer/base/memory.h"
#include "renderer/godot/mesh_vertices.h"
#include "renderer/model/faces.h"
#include "renderer/model/model_asset.h"

#include <string.h>

enum { GODOT_POINTS, GODOT_LINES, GODOT_LINE_STRIP, GODOT_TRIANGLES, GODOT_TRIANGLE_STRIP };
enum { BLEND_NORMALIZED, BLEND_RELATIVE };

struct arrays_reader {
    struct reader reader;
    const struct resource *resource;
    int64_t shape_count; /* of triangles, lines and points so far */
};

static bool refuse(const struct arrays_reader *in, const char *what) {
    return resource_fail(in->resource, in->reader.err, ERR_BAD_FILE,
                         "has a surface whose %s; save it again in Godot 4", what);
}

static struct bytes bytes_of(const struct variant *surface, const char *key) {
    const struct variant *value = variant_member(surface, key);
    return variant_is(value, VARIANT_BYTES) ? (struct bytes){value->bytes, value->count}
                                            : (struct bytes){0};
}

static size_t count_of(const struct variant *surface, const char *key) {
    return (size_t)GREATER(variant_int(variant_member(surface, key), 0), 0);
}

/* The corners as the file lists them. With no `bytes`, they are the vertices in order. */
struct corners {
    struct bytes bytes;
    size_t count, width;
};

static uint32_t corner_at(const struct corners *corners, size_t place) {
    uint32_t index = corners->width ? 0 : (uint32_t)place;
    for (size_t i = 0; i < corners->width; i++)
        index |= (uint32_t)corners->bytes.data[place * corners->width + i] << 8 * i;
    return index;
}

/* Godot's triangles are clockwise from the front, and so is every other one of a strip. */
static void fill_indices(const struct corners *corners, bool is_strip, struct mesh *mesh) {
    size_t size = primitive_corners(mesh->primitive);
    for (size_t shape = 0; shape < mesh->index_count / size; shape++) {
        uint32_t *out = mesh->indices + shape * size;
        for (size_t i = 0; i < size; i++)
            out[i] = corner_at(corners, (is_strip ? shape : shape * size) + i);
        bool is_turned = is_strip && shape % 2;
        if (size == 3)
            faces_put_triangle(out, out[0], out[is_turned ? 1 : 2], out[is_turned ? 2 : 1]);
    }
}

static bool read_indices(struct arrays_reader *in, const struct variant *from, bool is_strip,
                         struct mesh *mesh) {
    struct corners corners = {bytes_of(from, "index_data"), count_of(from, "index_count")};
    if (corners.count)
        corners.width = corners.bytes.size / corners.count;
    if (corners.count && corners.width != 2 && corners.width != 4)
        return refuse(in, "index_data does not fit its index_count");
    if (!corners.count)
        corners.count = mesh->vertex_count;
    size_t size = primitive_corners(mesh->primitive);
    size_t shapes =
        is_strip && corners.count >= size ? corners.count - size + 1 : corners.count / size;
    if (!reader_check_triangles(&in->reader, in->shape_count += (int64_t)shapes) ||
        !(mesh->indices = memory_array(shapes * size, sizeof *mesh->indices, in->reader.err)))
        return false;
    mesh->index_count = shapes * size;
    fill_indices(&corners, is_strip, mesh);
    for (size_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return refuse(in, "indices name a vertex that it lacks");
    return true;
}

static bool read_skin(struct arrays_reader *in, const struct packed_surface *packed,
                      struct bytes data, struct surface *surface) {
    size_t count = mesh_vertices_influence_count(packed);
    if (!count)
        return true;
    if (data.size < packed->vertex_count * count * 2 * sizeof(uint16_t))
        return refuse(in, "skin_data is cut off");
    if (!reader_add_influences(&in->reader, surface, (int)count))
        return false;
    for (size_t i = 0; i < packed->vertex_count; i++) {
        uint16_t values[2 * MOST_INFLUENCES];
        bytes_take(&data, values, 2 * count * sizeof *values);
        for (size_t k = 0; k < count; k++)
            surface->influences[i * count + k] = (struct influence){values[k], values[count + k]};
    }
    return true;
}

/* Each shape is laid out as the vertex_data is. */
static bool read_shapes(struct arrays_reader *in, struct packed_surface packed, struct bytes data,
                        struct surface *surface) {
    size_t size = mesh_vertices_size(&packed), count = size ? data.size / size : 0;
    if (count && !reader_add_morphs(&in->reader, surface, (int)count))
        return false;
    bool is_whole =
        resource_int(in->resource, "blend_shape_mode", BLEND_RELATIVE) == BLEND_NORMALIZED;
    struct morph_offset *offset = surface->morphs;
    while (count && bytes_split(&data, size, &packed.vertices))
        for (size_t i = 0; i < packed.vertex_count; i++, offset++) {
            const struct vertex *base = &surface->mesh.vertices[i];
            struct vertex shape = *base;
            mesh_vertices_read(&packed, i, &shape);
            for (int axis = 0; axis < 3; axis++) {
                offset->position[axis] =
                    shape.position[axis] - (is_whole ? base->position[axis] : 0);
                offset->normal[axis] = shape.normal[axis] - (is_whole ? base->normal[axis] : 0);
            }
        }
    return true;
}

static bool read_surface(struct arrays_reader *in, const struct variant *from) {
    double format = variant_number(variant_member(from, "format"), 0);
    struct packed_surface packed = {format >= 0 && format < 0x1p53 ? (uint64_t)format : 0,
                                    count_of(from, "vertex_count"), bytes_of(from, "vertex_data"),
                                    bytes_of(from, "attribute_data")};
    variant_numbers(variant_member(from, "aabb"), COUNT_OF(packed.box), packed.box);
    variant_numbers(variant_member(from, "uv_scale"), COUNT_OF(packed.uv_scale), packed.uv_scale);
    if (!mesh_vertices_are_whole(&packed))
        return refuse(in, "data does not fit its format and vertex_count");
    if (mesh_vertices_have_custom(&packed))
        resource_warn(in->resource, in->reader.warnings,
                      "has CUSTOM arrays, which shaders are not given");
    int kind = variant_int(variant_member(from, "primitive"), GODOT_TRIANGLES);
    struct surface *surface =
        reader_add_surface(&in->reader, kind == GODOT_POINTS     ? PRIMITIVE_POINTS
                                        : kind < GODOT_TRIANGLES ? PRIMITIVE_LINES
                                                                 : PRIMITIVE_TRIANGLES);
    if (!surface || !reader_add_vertices(&in->reader, surface, packed.vertex_count))
        return false;
    for (size_t i = 0; i < packed.vertex_count; i++)
        mesh_vertices_read(&packed, i, &surface->mesh.vertices[i]);
    return read_indices(in, from, kind == GODOT_LINE_STRIP || kind == GODOT_TRIANGLE_STRIP,
                        &surface->mesh) &&
           read_skin(in, &packed, bytes_of(from, "skin_data"), surface) &&
           read_shapes(in, packed, bytes_of(from, "blend_shapes"), surface);
}

static void *make(struct assets *assets, const void *resource, struct error *err) {
    const struct model_options options = {
        .materials = true, .may_be_empty = true, .limits = *assets->limits};
    struct arrays_reader in = {
        {.options = &options, .warnings = assets->warnings, .err = err, .format = "ArrayMesh"},
        resource};
    const struct variant *surfaces = resource_value(resource, "_surfaces");
    bool ok = reader_start(&in.reader);
    for (size_t i = 0; ok && i < variant_length(surfaces); i++)
        ok = read_surface(&in, variant_item(surfaces, i));
    return reader_end(&in.reader, ok);
}

const struct model *mesh_arrays_load(struct assets *assets, const struct resource *resource,
                                     struct error *err) {
    struct cache_key key;
    cache_key_start(&key, &model_kind);
    cache_key_add_resource(&key, resource);
    return assets_get(assets, &key, make, resource, err);
}
