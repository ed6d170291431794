/* obj_build(): a node for each object, with a surface for each of its materials. */
#include "renderer/base/memory.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/mesh/normals.h"
#include "renderer/mesh/shape.h"
#include "renderer/model/faces.h"
#include "renderer/model/obj/obj.h"

#include <string.h>

struct builder {
    struct obj *obj;
    struct mtl mtl;
    struct mesh pool;
    struct buffer indices;
    bool has_normals, has_uvs;
};

int obj_compare_names(struct bytes a, struct bytes b) {
    int order = a.size && b.size ? memcmp(a.data, b.data, LESSER(a.size, b.size)) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_runs(const void *first, const void *second) {
    const struct obj_run *a = first, *b = second;
    int order = obj_compare_names(a->object, b->object);
    order = order ? order : obj_compare_names(a->material, b->material);
    return order ? order : (a->first_face > b->first_face) - (a->first_face < b->first_face);
}

/* A UV or a normal that is not there counts as none. */
static bool make_vertex(struct builder *builder, struct obj_corner corner, struct vertex *vertex) {
    const struct obj *obj = builder->obj;
    const struct obj_position *positions = (void *)obj->positions.data;
    if (corner.position - 1 >= obj->positions.size / sizeof *positions)
        return faces_refuse_corner(obj->reader);
    memcpy(vertex->position, positions[corner.position - 1].xyz, sizeof vertex->position);
    memcpy(vertex->color, positions[corner.position - 1].color, sizeof vertex->color);
    if (corner.uv - 1 < obj->uvs.size / sizeof vertex->uv) {
        memcpy(vertex->uv, obj->uvs.data + (corner.uv - 1) * sizeof vertex->uv, sizeof vertex->uv);
        vertex->uv[1] = 1 - vertex->uv[1];
        builder->has_uvs = true;
    }
    if (corner.normal - 1 < obj->normals.size / sizeof vertex->normal) {
        memcpy(vertex->normal, obj->normals.data + (corner.normal - 1) * sizeof vertex->normal,
               sizeof vertex->normal);
        builder->has_normals = true;
    }
    return true;
}

/* Without `corners`, a vertex for each position. */
static bool fill_pool(struct builder *builder, const struct obj_corner *corners, size_t count) {
    struct mesh *pool = &builder->pool;
    pool->vertices = memory_array(count, sizeof *pool->vertices, builder->obj->reader->err);
    if (!pool->vertices)
        return false;
    pool->vertex_count = count;
    for (uint32_t i = 0; i < count; i++)
        if (!make_vertex(builder, corners ? corners[i] : (struct obj_corner){i + 1},
                         &pool->vertices[i]))
            return false;
    phong_mend_colors(pool);
    return true;
}

static bool cut_run(struct builder *builder, const uint32_t *corners, struct obj_run *run) {
    const uint32_t *sizes = (uint32_t *)(void *)builder->obj->sizes.data + run->first_face;
    run->first_index = builder->indices.size / sizeof(uint32_t);
    corners += run->first_corner;
    for (size_t i = 0; i < run->face_count; corners += sizes[i++])
        if (!faces_cut(builder->obj->reader, &builder->pool, corners, sizes[i], &builder->indices))
            return false;
    return true;
}

static bool cut_faces(struct builder *builder, struct obj_run *runs, size_t run_count) {
    struct obj *obj = builder->obj;
    size_t count = obj->corners.size / sizeof(struct obj_corner);
    uint32_t *corners =
        duplicates_remove(obj->corners.data, &count, sizeof(struct obj_corner), obj->reader->err);
    bool ok = corners && fill_pool(builder, (void *)obj->corners.data, count);
    for (size_t i = 0; ok && i < run_count; i++)
        ok = cut_run(builder, corners, &runs[i]);
    free(corners);
    return ok;
}

/* Made for the whole, so that no seam shows where a group or a material ends. */
static bool make_normals(struct builder *builder) {
    const struct reader *reader = builder->obj->reader;
    if (builder->has_normals || !reader->options->materials)
        return true;
    if (reader->options->for_scene)
        warnings_add(reader->warnings, "%.120s has no normals, and Godot may make others for it",
                     reader->file->path);
    builder->pool.indices = (void *)builder->indices.data;
    builder->pool.index_count = builder->indices.size / sizeof(uint32_t);
    return normals_fill(&builder->pool, NORMALS_SMOOTH, NULL, reader->err);
}

static bool add_surface(struct builder *builder, enum primitive primitive, struct bytes indices,
                        struct bytes material) {
    struct reader *reader = builder->obj->reader;
    struct surface *surface = faces_add_surface(reader, &builder->pool, primitive, indices);
    if (!surface)
        return false;
    surface->has_own_normals = builder->has_normals;
    surface->has_uvs = builder->has_uvs;
    surface->has_colors = builder->obj->color_count > 0;
    return mtl_give(&builder->mtl, reader, material, surface);
}

static bool add_objects(struct builder *builder, const struct obj_run *runs, size_t count) {
    struct reader *reader = builder->obj->reader;
    int first_surface = 0;
    size_t start = 0;
    for (const struct obj_run *run = runs; run < runs + count; run++) {
        const struct obj_run *next = run + 1;
        bool is_last = next == runs + count;
        bool ends_object = is_last || obj_compare_names(run->object, next->object) != 0;
        if (!ends_object && !reader->options->for_scene &&
            obj_compare_names(run->material, next->material) == 0)
            continue;
        size_t end = is_last ? builder->indices.size : next->first_index * sizeof(uint32_t);
        if (end > start &&
            !add_surface(builder, PRIMITIVE_TRIANGLES,
                         (struct bytes){builder->indices.data + start, end - start}, run->material))
            return false;
        start = end;
        if (!ends_object)
            continue;
        const char *name = reader_copy_text(reader, run->object.data, run->object.size);
        if (!name || !reader_add_placed_node(reader, name, first_surface))
            return false;
        first_surface = reader->model->surface_count;
    }
    return true;
}

static bool build_faces(struct builder *builder) {
    struct obj *obj = builder->obj;
    struct obj_run *runs = (void *)obj->runs.data;
    size_t count = obj->runs.size / sizeof *runs;
    if (!obj->reader->options->for_scene)
        qsort(runs, count, sizeof *runs, compare_runs);
    if (obj->lines.size && obj->reader->options->materials)
        warnings_add(obj->reader->warnings, "the OBJ file's lines are not drawn beside its faces");
    return cut_faces(builder, runs, count) && make_normals(builder) &&
           mtl_load(&builder->mtl, obj->reader, buffer_bytes(&obj->libraries)) &&
           add_objects(builder, runs, count);
}

static bool build_lines_or_points(struct builder *builder) {
    struct obj *obj = builder->obj;
    size_t count = obj->positions.size / sizeof(struct obj_position);
    if (!obj->lines.size)
        warnings_add(obj->reader->warnings, "the OBJ file has no faces, so it is drawn as points");
    return !count ||
           (fill_pool(builder, NULL, count) &&
            add_surface(builder, PRIMITIVE_LINES, buffer_bytes(&obj->lines), (struct bytes){0}) &&
            reader_add_placed_node(obj->reader, "", 0));
}

bool obj_build(struct obj *obj) {
    struct builder builder = {obj};
    bool ok = obj->runs.size ? build_faces(&builder) : build_lines_or_points(&builder);
    mtl_release(&builder.mtl);
    free(builder.pool.vertices);
    buffer_release(&builder.indices);
    return ok;
}
