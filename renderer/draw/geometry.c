#include "renderer/draw/geometry.h"

#include "renderer/base/memory.h"

#define ATTRIBUTE(member)                                                                          \
    { offsetof(struct vertex, member), COUNT_OF(((struct vertex *)0)->member) }

/* In the order of their locations in prelude.glsl. */
static const struct {
    size_t offset;
    GLint floats;
} attributes[] = {ATTRIBUTE(position), ATTRIBUTE(normal), ATTRIBUTE(tangent),
                  ATTRIBUTE(uv),       ATTRIBUTE(uv2),    ATTRIBUTE(color)};

static void destroy(void *object) {
    struct geometry *geometry = object;
    glDeleteVertexArrays(1, &geometry->layout);
    glDeleteBuffers(1, &geometry->vertices);
    glDeleteBuffers(1, &geometry->indices);
    glDeleteBuffers(1, &geometry->edges);
    glDeleteBuffers(1, &geometry->part);
    free(geometry);
}

static void lay_out(struct geometry *geometry) {
    glGenVertexArrays(1, &geometry->layout);
    glGenBuffers(1, &geometry->vertices);
    glGenBuffers(1, &geometry->indices);
    glBindVertexArray(geometry->layout);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
        const void *offset = (const void *)attributes[i].offset;
        glVertexAttribPointer(i, attributes[i].floats, GL_FLOAT, GL_FALSE, sizeof(struct vertex),
                              offset);
    }
    glBindVertexArray(0);
}

static void fill(GLenum kind, GLuint buffer, const void *data, size_t size) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static bool upload(struct geometry *geometry, struct mesh *mesh, struct error *err) {
    size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->vertices;
    size_t index_bytes = mesh->index_count * sizeof *mesh->indices;
    if (!memory_claim(vertex_bytes + index_bytes, err))
        return false;
    fill(GL_ARRAY_BUFFER, geometry->vertices, mesh->vertices, vertex_bytes);
    fill(GL_ELEMENT_ARRAY_BUFFER, geometry->indices, mesh->indices, index_bytes);
    glDeleteBuffers(1, &geometry->edges);
    geometry->edges = 0;
    geometry->revision = mesh->revision;
    bounds_measure(&geometry->bounds, mesh);
    mesh->gpu.size = sizeof *geometry + vertex_bytes + index_bytes;
    return gl_check("uploading a mesh", err);
}

struct geometry *geometry_of(struct mesh *mesh, struct error *err) {
    struct geometry *geometry = mesh->gpu.object;
    bool is_current = geometry && geometry->revision == mesh->revision;
    if (!geometry) {
        geometry = calloc(1, sizeof *geometry);
        if (!geometry) {
            (void)fail_memory(err);
            return NULL;
        }
        mesh->gpu = (struct gpu_copy){geometry, destroy};
        lay_out(geometry);
    }
    geometry->mesh = mesh;
    if (is_current || upload(geometry, mesh, err))
        return geometry;
    gpu_copy_release(&mesh->gpu);
    return NULL;
}

/* GLES has no polygon mode, so each triangle becomes three lines. */
static bool find_edges(struct geometry *geometry, struct error *err) {
    const uint32_t *corners = geometry->mesh->indices;
    size_t count = geometry->mesh->index_count;
    uint32_t(*edges)[2] = NULL;
    if (!memory_claim(2 * count * sizeof *edges, err))
        return false;
    edges = calloc(count + 1, sizeof *edges);
    if (!edges)
        return fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        edges[i][0] = corners[i];
        edges[i][1] = corners[i % 3 == 2 ? i - 2 : i + 1];
    }
    glGenBuffers(1, &geometry->edges);
    fill(GL_ELEMENT_ARRAY_BUFFER, geometry->edges, edges, count * sizeof *edges);
    free(edges);
    return true;
}

bool geometry_draw(struct geometry *geometry, enum topology topology, struct error *err) {
    enum primitive primitive = geometry->mesh->primitive;
    bool as_edges = topology == TOPOLOGY_EDGES && primitive == PRIMITIVE_TRIANGLES;
    if (as_edges && !geometry->edges && !find_edges(geometry, err))
        return false;
    GLenum mode = topology == TOPOLOGY_POINTS || primitive == PRIMITIVE_POINTS ? GL_POINTS
                  : as_edges || primitive == PRIMITIVE_LINES                   ? GL_LINES
                                                                               : GL_TRIANGLES;
    glBindVertexArray(geometry->layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, as_edges ? geometry->edges : geometry->indices);
    glDrawElements(mode, (GLsizei)geometry->mesh->index_count * (as_edges ? 2 : 1), GL_UNSIGNED_INT,
                   NULL);
    glBindVertexArray(0);
    return true;
}

void geometry_draw_part(struct geometry *geometry, struct index_list triangles) {
    if (!geometry->part)
        glGenBuffers(1, &geometry->part);
    glBindVertexArray(geometry->layout);
    fill(GL_ELEMENT_ARRAY_BUFFER, geometry->part, triangles.indices,
         triangles.count * sizeof *triangles.indices);
    glDrawElements(GL_TRIANGLES, (GLsizei)triangles.count, GL_UNSIGNED_INT, NULL);
    glBindVertexArray(0);
}
