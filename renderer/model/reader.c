#include "renderer/model/reader.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/shape.h"
#include "renderer/model/complete.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FAR_OFF = 1000, MAX_WEIGHTS = 1000000, MORPH_OFFSETS_PER_TRIANGLE = 4 };

bool reader_start(struct reader *reader) {
    reader->model = memory_array(1, sizeof *reader->model, reader->err);
    return reader->model;
}

struct model *reader_end(struct reader *reader, bool ok) {
    buffer_release(&reader->images);
    buffer_release(&reader->renumber);
    if (ok && complete_model(reader))
        return reader->model;
    model_destroy(reader->model);
    return NULL;
}

void reader_error(const struct reader *reader, const char *format, ...) {
    char reason[sizeof reader->err->detail / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_set(reader->err, ERR_BAD_FILE,
              "the %s file cannot be read (%s); export it again, and send all of it",
              reader->format, reason);
}

bool reader_check_triangles(const struct reader *reader, int64_t count) {
    return count <= reader->options->limits.triangles ||
           fail(reader->err, ERR_LIMIT,
                "the mesh has at least %" PRId64 " triangles; this server allows %" PRId64
                ", so decimate it",
                count, reader->options->limits.triangles);
}

bool reader_check_count(const struct reader *reader, size_t count, size_t most, const char *what) {
    return count <= most ||
           fail(reader->err, ERR_LIMIT,
                "the model has at least %zu %s, and %zu are allowed; export it with fewer", count,
                what, most);
}

void *reader_alloc(struct reader *reader, size_t count, size_t size) {
    void *memory = arena_alloc(&reader->model->arena, count, size);
    if (memory)
        reader->model->arena_size += count * size;
    else
        (void)fail_memory(reader->err);
    return memory;
}

const char *reader_copy_text(struct reader *reader, const void *text, size_t size) {
    char *copy = reader_alloc(reader, size + 1, 1);
    return copy && size ? memcpy(copy, text, size) : copy;
}

void *reader_append(const struct reader *reader, void *array, int *count, size_t size) {
    uint8_t *items;
    memcpy(&items, array, sizeof items);
    /* The array is full when its count is a power of two. */
    if ((*count & (*count - 1)) == 0) {
        size_t bytes = GREATER(2 * (size_t)*count, 1) * size;
        items = memory_claim(bytes, reader->err) ? realloc(items, bytes) : NULL;
        if (!items) {
            (void)fail_memory(reader->err);
            return NULL;
        }
        memcpy(array, &items, sizeof items);
    }
    return memset(items + (size_t)(*count)++ * size, 0, size);
}

struct node *reader_add_node(struct reader *reader, const char *name, int parent) {
    struct model *model = reader->model;
    if (!reader_check_count(reader, (size_t)model->node_count + 1, MAX_NODES, "nodes") ||
        !(name = reader_copy_text(reader, name, strlen(name))))
        return NULL;
    struct node *node = reader_append(reader, &model->nodes, &model->node_count, sizeof *node);
    if (node)
        *node = (struct node){name, parent, .rest = TRS_IDENTITY, .skin = NO_INDEX};
    return node;
}

void reader_set_root(const struct reader *reader, double metres, bool is_z_up) {
    double half_angle = is_z_up ? -M_PI_4 : 0;
    reader->model->nodes[0].rest = (struct trs){
        .rotation = {sin(half_angle), 0, 0, cos(half_angle)}, .scale = {metres, metres, metres}};
    reader->model->was_z_up = is_z_up;
}

bool reader_add_weights(struct reader *reader, struct node *node, int count) {
    struct model *model = reader->model;
    node->first_weight = model->weight_count;
    node->weight_count = count;
    bool ok = reader_check_count(reader, (size_t)model->weight_count + (size_t)count, MAX_WEIGHTS,
                                 "morph weights");
    for (int i = 0; ok && i < count; i++)
        ok = reader_append(reader, &model->weights, &model->weight_count, sizeof *model->weights);
    return ok;
}

struct skin *reader_add_skin(struct reader *reader, size_t joint_count) {
    struct model *model = reader->model;
    if (!reader_check_count(reader, joint_count, MAX_JOINTS, "joints in a skin"))
        return NULL;
    struct skin *skin = reader_append(reader, &model->skins, &model->skin_count, sizeof *skin);
    if (!skin || !(skin->joints = reader_alloc(reader, joint_count, sizeof *skin->joints)))
        return NULL;
    skin->joint_count = (int)joint_count;
    return skin;
}

struct model_material *reader_add_material(struct reader *reader, const char *name) {
    struct model *model = reader->model;
    if (!reader_check_count(reader, (size_t)model->material_count + 1, MAX_MATERIALS,
                            "materials") ||
        !(name = reader_copy_text(reader, name, strlen(name))))
        return NULL;
    struct model_material *material =
        reader_append(reader, &model->materials, &model->material_count, sizeof *material);
    if (material)
        *material = (struct model_material){name, standard_material_defaults()};
    return material;
}

struct surface *reader_add_surface(struct reader *reader, enum primitive primitive) {
    struct model *model = reader->model;
    struct surface *surface =
        reader_append(reader, &model->surfaces, &model->surface_count, sizeof *surface);
    if (surface)
        *surface = (struct surface){.mesh.primitive = primitive, .material = NO_INDEX};
    return surface;
}

bool reader_add_vertices(const struct reader *reader, struct surface *surface, size_t count) {
    struct mesh *mesh = &surface->mesh;
    mesh->vertices = memory_array(count, sizeof *mesh->vertices, reader->err);
    mesh->vertex_count = mesh->vertices ? count : 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i] = PLAIN_VERTEX;
    return mesh->vertices;
}

bool reader_add_influences(const struct reader *reader, struct surface *surface, int count) {
    surface->influence_count = count;
    surface->influences = memory_array(surface->mesh.vertex_count * (size_t)count,
                                       sizeof *surface->influences, reader->err);
    return surface->influences;
}

bool reader_add_morphs(struct reader *reader, struct surface *surface, int count) {
    size_t offsets = surface->mesh.vertex_count * (size_t)count;
    reader->morph_offsets += (int64_t)offsets;
    if (!reader_check_count(reader, (size_t)reader->morph_offsets,
                            (size_t)reader->options->limits.triangles * MORPH_OFFSETS_PER_TRIANGLE,
                            "vertices in its morph targets"))
        return false;
    surface->morph_count = count;
    surface->morphs = memory_array(offsets, sizeof *surface->morphs, reader->err);
    return surface->morphs;
}

float reader_from_origin(struct reader *reader, int axis, double coordinate) {
    if (!reader->has_origin[axis] && isfinite(coordinate)) {
        reader->origin[axis] = fabs(coordinate) > FAR_OFF ? coordinate : 0;
        reader->has_origin[axis] = true;
    }
    return (float)(coordinate - reader->origin[axis]);
}

bool reader_add_placed_node(struct reader *reader, const char *name, int first_surface) {
    struct node *node = reader_add_node(reader, name, NO_INDEX);
    if (!node)
        return false;
    memcpy(node->rest.translation, reader->origin, sizeof reader->origin);
    node->first_surface = first_surface;
    node->surface_count = reader->model->surface_count - first_surface;
    return true;
}
