#include "renderer/mesh/corners.h"

#include "renderer/base/memory.h"
#include "renderer/mesh/duplicates.h"

#include <stdlib.h>

struct copy {
    uint32_t original, label;
};

/* A vertex stays with the first label that it meets. Lists the other corners, and their copies. */
static bool list_copies(const struct mesh *mesh, const uint32_t *labels, struct buffer *corners,
                        struct buffer *copies, struct error *err) {
    uint32_t *kept = memory_array(mesh->vertex_count, sizeof *kept, err); /* 1 + a label, or 0 */
    if (!kept)
        return false;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t vertex = mesh->indices[i];
        if (!kept[vertex])
            kept[vertex] = labels[i] + 1;
        if (kept[vertex] != labels[i] + 1) {
            buffer_append(corners, &i, sizeof i);
            buffer_append(copies, &(struct copy){vertex, labels[i]}, sizeof(struct copy));
        }
    }
    free(kept);
    return !(corners->failed || copies->failed) || fail_memory(err);
}

static bool add_copies(struct mesh *mesh, const struct copy *copies, size_t count,
                       struct buffer *originals, struct error *err) {
    size_t size = (mesh->vertex_count + count) * sizeof *mesh->vertices;
    struct vertex *vertices = memory_claim(size, err) ? realloc(mesh->vertices, size) : NULL;
    if (!vertices)
        return fail_memory(err);
    mesh->vertices = vertices;
    for (size_t i = 0; i < count; i++) {
        vertices[mesh->vertex_count++] = vertices[copies[i].original];
        if (originals && !buffer_append(originals, &copies[i].original, sizeof(uint32_t)))
            return fail_memory(err);
    }
    return true;
}

bool corners_split(struct mesh *mesh, const uint32_t *labels, struct buffer *originals,
                   struct error *err) {
    struct buffer corners = {0}, copies = {0};
    bool ok = list_copies(mesh, labels, &corners, &copies, err);
    size_t corner_count = corners.size / sizeof(uint32_t), copy_count = corner_count;
    if (ok && corner_count) {
        uint32_t *numbers = duplicates_remove(copies.data, &copy_count, sizeof(struct copy), err);
        const uint32_t *moved = (void *)corners.data;
        for (size_t i = 0; numbers && i < corner_count; i++)
            mesh->indices[moved[i]] = (uint32_t)mesh->vertex_count + numbers[i];
        ok = numbers && add_copies(mesh, (void *)copies.data, copy_count, originals, err);
        free(numbers);
    }
    buffer_release(&corners);
    buffer_release(&copies);
    return ok;
}
