/* threemf_read(): the package, and the nodes and surfaces that its build makes. */
#include "renderer/model/threemf/threemf.h"

#include "renderer/files/zip_tree.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/model/faces.h"
#include "renderer/model/formats.h"
#include "renderer/model/phong.h"

#include <search.h>
#include <string.h>

#define RELATIONSHIPS "_rels/.rels"

enum { MAX_DEPTH = 100 };

bool threemf_matches(struct bytes file) {
    return zip_tree_detect(file) &&
           memmem(file.data, file.size, RELATIONSHIPS, strlen(RELATIONSHIPS));
}

const struct file *threemf_find_part(const struct threemf *threemf, const char *path) {
    const struct file *part = NULL;
    if (tree_find(threemf->zip, path + strspn(path, "/"), &part, threemf->reader->err) && !part)
        reader_error(threemf->reader, "its part \"%.200s\" is missing", path);
    return part;
}

static bool fill_vertices(const struct threemf *threemf, const struct threemf_mesh *mesh,
                          const struct threemf_corner *corners, struct surface *surface) {
    for (size_t i = 0; i < surface->mesh.vertex_count; i++) {
        struct vertex *vertex = &surface->mesh.vertices[i];
        size_t size = sizeof vertex->position;
        if (corners[i].point >= mesh->points.size / size)
            return faces_refuse_corner(threemf->reader);
        memcpy(vertex->position, mesh->points.data + corners[i].point * size, size);
        memcpy(vertex->uv, corners[i].property.uv, sizeof vertex->uv);
        for (int channel = 0; surface->has_colors && channel < 3; channel++)
            vertex->color[channel] = (float)corners[i].property.color[channel] / UINT8_MAX;
    }
    return true;
}

/* Reorders the corners, which have one material. */
static bool add_surface(struct threemf *threemf, const struct threemf_mesh *mesh,
                        struct threemf_corner *corners, size_t count) {
    struct reader *reader = threemf->reader;
    struct surface *surface = reader_add_surface(reader, PRIMITIVE_TRIANGLES);
    if (!surface)
        return false;
    int material = corners->property.material;
    surface->material = material == NO_INDEX ? threemf->plain_material : material;
    surface->has_colors = material == threemf->color_material;
    surface->has_uvs = material != NO_INDEX && !surface->has_colors;
    surface->mesh.index_count = count;
    uint32_t *indices = duplicates_remove(corners, &count, sizeof *corners, reader->err);
    surface->mesh.indices = indices;
    for (size_t i = 0; indices && i < surface->mesh.index_count; i += 3)
        faces_put_triangle(&indices[i], indices[i], indices[i + 1], indices[i + 2]);
    return indices && reader_add_vertices(reader, surface, count) &&
           fill_vertices(threemf, mesh, corners, surface);
}

static int compare_triangles(const void *a, const void *b) {
    return ((const struct threemf_corner *)a)->property.material -
           ((const struct threemf_corner *)b)->property.material;
}

bool threemf_add_surfaces(struct threemf *threemf, struct threemf_mesh *mesh) {
    struct threemf_corner *corners = (void *)mesh->triangles.data;
    size_t count = mesh->triangles.size / sizeof *corners;
    bool ok = !(mesh->points.failed || mesh->triangles.failed) || fail_memory(threemf->reader->err);
    if (count)
        qsort(corners, count / 3, 3 * sizeof *corners, compare_triangles);
    for (size_t start = 0, end = 0; ok && start < count; start = end) {
        while (end < count && corners[end].property.material == corners[start].property.material)
            end += 3;
        ok = add_surface(threemf, mesh, corners + start, end - start);
    }
    buffer_clear(&mesh->points);
    buffer_clear(&mesh->triangles);
    return ok;
}

static bool add_uses(struct threemf *threemf, const struct file *part, struct bytes uses,
                     int parent, int depth) {
    struct reader *reader = threemf->reader;
    for (struct threemf_use use; bytes_take(&uses, &use, sizeof use);) {
        const struct file *home = use.path ? threemf_find_part(threemf, use.path) : part;
        if (!home || !threemf_read_part(threemf, home))
            return false;
        const struct threemf_resource *object = threemf_find(threemf, home, use.id);
        if (!object || depth == MAX_DEPTH)
            return reader_fail(reader, "object %ld is missing, or is a part of itself", use.id);
        struct node *node = reader_add_node(reader, object->name ? object->name : "", parent);
        if (!node)
            return false;
        node->rest = use.place;
        node->first_surface = object->first_surface;
        node->surface_count = object->surface_count;
        if (!add_uses(threemf, home, buffer_bytes(&object->uses), reader->model->node_count - 1,
                      depth + 1))
            return false;
    }
    return true;
}

static bool read_package(struct threemf *threemf) {
    struct reader *reader = threemf->reader;
    threemf->plain_material = phong_add(reader, "", &PHONG_DEFAULTS, false);
    threemf->color_material = phong_add(reader, "", &PHONG_DEFAULTS, true);
    if (threemf->plain_material == NO_INDEX || threemf->color_material == NO_INDEX)
        return false;
    const char *path = "3D/3dmodel.model";
    const struct file *part = threemf_find_part(threemf, RELATIONSHIPS);
    if (!part || !threemf_read_start(threemf, part, &path) ||
        !(part = threemf_find_part(threemf, path)) || !threemf_read_part(threemf, part) ||
        !reader_add_node(reader, "", NO_INDEX))
        return false;
    reader_set_root(reader, threemf->metres, true);
    /* The builds of further parts do not count. */
    struct buffer build = threemf->build;
    threemf->build = (struct buffer){0};
    bool ok = add_uses(threemf, part, buffer_bytes(&build), 0, 0);
    buffer_release(&build);
    return ok;
}

static void release_resource(void *value) {
    struct threemf_resource *resource = value;
    buffer_release(&resource->uses);
    buffer_release(&resource->properties);
}

bool threemf_read(struct reader *reader) {
    struct threemf threemf = {reader, zip_tree_create(reader->file, &reader->options->limits),
                              .metres = 0.001};
    if (!threemf.zip)
        return fail_memory(reader->err);
    bool ok = read_package(&threemf);
    tdestroy(threemf.resources, release_resource);
    buffer_release(&threemf.build);
    arena_release(&threemf.arena);
    tree_destroy(threemf.zip);
    return ok;
}
