#include "renderer/model/faces.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/polygon.h"

bool faces_refuse_corner(const struct reader *reader) {
    return reader_fail(reader, "a face lacks a vertex: its index is out of range");
}

static void cut_polygon(const struct mesh *pool, const uint32_t *corners, int count,
                        uint32_t *indices) {
    vec3s points[POLYGON_MAX_CORNERS];
    int triangles[POLYGON_MAX_CORNERS][3];
    for (int i = 0; i < count; i++)
        points[i] = vector_load(pool->vertices[corners[i]].position);
    polygon_cut(points, count, triangles);
    for (int i = 0; i < count - 2; i++, indices += 3)
        faces_put_triangle(indices, corners[triangles[i][0]], corners[triangles[i][1]],
                           corners[triangles[i][2]]);
}

bool faces_cut(const struct reader *reader, const struct mesh *pool, const uint32_t *corners,
               size_t count, struct buffer *indices) {
    if (count > POLYGON_MAX_CORNERS)
        return fail(
            reader->err, ERR_LIMIT,
            "a face of the mesh has %zu corners, and %d are allowed; export it as triangles", count,
            POLYGON_MAX_CORNERS);
    for (size_t i = 0; i < count; i++)
        if (corners[i] >= pool->vertex_count)
            return faces_refuse_corner(reader);
    if (count < 3)
        return count > 0 || faces_refuse_corner(reader);
    size_t size = (count - 2) * 3 * sizeof(uint32_t);
    uint32_t *room = (void *)buffer_reserve(indices, size);
    if (!room)
        return fail_memory(reader->err);
    if (count == 3)
        faces_put_triangle(room, corners[0], corners[1], corners[2]);
    else
        cut_polygon(pool, corners, (int)count, room);
    buffer_commit(indices, size);
    return true;
}

/* A zero for each vertex of the pool. */
static uint32_t *table_for(struct reader *reader, size_t pool_size) {
    struct buffer *table = &reader->renumber;
    size_t size = (pool_size + 1) * sizeof(uint32_t), more = size - LESSER(table->size, size);
    uint8_t *room = buffer_reserve(table, more);
    if (!room)
        return NULL;
    memset(room, 0, more);
    buffer_commit(table, more);
    return (void *)table->data;
}

bool faces_renumber(struct reader *reader, struct mesh *mesh, size_t pool_size,
                    struct buffer *used) {
    uint32_t *numbers = table_for(reader, pool_size), count = 0; /* 1 + the new one, or 0 */
    uint32_t *olds =
        (void *)buffer_reserve(used, LESSER(pool_size, mesh->index_count) * sizeof *olds);
    if (!numbers || !olds)
        return fail_memory(reader->err);
    for (size_t i = 0; i < mesh->index_count; i++) {
        uint32_t old = mesh->indices[i];
        if (old >= pool_size)
            return faces_refuse_corner(reader);
        if (!numbers[old]) {
            olds[count] = old;
            numbers[old] = ++count;
        }
        mesh->indices[i] = numbers[old] - 1;
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[olds[i]] = 0;
    buffer_commit(used, count * sizeof *olds);
    return true;
}

struct surface *faces_add_surface(struct reader *reader, const struct mesh *pool,
                                  enum primitive primitive, struct bytes indices) {
    size_t count = indices.size ? indices.size / sizeof(uint32_t) : pool->vertex_count;
    struct surface *surface =
        reader_add_surface(reader, indices.size ? primitive : PRIMITIVE_POINTS);
    if (!surface || !(surface->mesh.indices = memory_array(count, sizeof(uint32_t), reader->err)))
        return NULL;
    struct mesh *mesh = &surface->mesh;
    mesh->index_count = count;
    for (uint32_t i = 0; i < count; i++)
        mesh->indices[i] = indices.size ? ((const uint32_t *)(const void *)indices.data)[i] : i;
    struct buffer used = {0};
    bool ok = faces_renumber(reader, mesh, pool->vertex_count, &used) &&
              reader_add_vertices(reader, surface, used.size / sizeof(uint32_t));
    const uint32_t *olds = (void *)used.data;
    for (size_t i = 0; ok && i < mesh->vertex_count; i++)
        mesh->vertices[i] = pool->vertices[olds[i]];
    buffer_release(&used);
    return ok ? surface : NULL;
}
