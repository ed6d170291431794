/* An STL's normals are at best those of its triangles, so smooth ones are made in their place. */
#include "renderer/base/magic.h"
#include "renderer/mesh/lines.h"
#include "renderer/mesh/mesh_file.h"

#include <endian.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TITLE_SIZE = 80, HEADER_SIZE = TITLE_SIZE + 4, FACET_SIZE = 50 };

static uint32_t number_at(struct bytes file, size_t offset) {
    uint32_t number;
    memcpy(&number, file.data + offset, sizeof number);
    return le32toh(number);
}

/* A program that streams its facets out may never go back to write their count. */
static uint32_t count_facets(struct bytes file) {
    uint32_t declared = number_at(file, TITLE_SIZE);
    size_t body = file.size - HEADER_SIZE;
    return declared == 0 && body % FACET_SIZE == 0 ? (uint32_t)(body / FACET_SIZE) : declared;
}

static bool starts_with_a_normal(struct bytes file) {
    float normal[3], length_squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits = number_at(file, HEADER_SIZE + (size_t)axis * sizeof bits);
        memcpy(&normal[axis], &bits, sizeof bits);
        length_squared += normal[axis] * normal[axis];
    }
    bool left_out = !(number_at(file, HEADER_SIZE) | number_at(file, HEADER_SIZE + 4) |
                      number_at(file, HEADER_SIZE + 8));
    return left_out || fabsf(length_squared - 1) < 0.01F;
}

/* It has no magic number. One that is cut off or padded is still known by its first facet. */
bool stl_binary_matches(struct bytes file) {
    if (file.size < HEADER_SIZE)
        return false;
    uint32_t facets = count_facets(file);
    return HEADER_SIZE + (uint64_t)number_at(file, TITLE_SIZE) * FACET_SIZE == file.size ||
           (file.size >= HEADER_SIZE + FACET_SIZE && facets > 0 && facets < 1 << 28 &&
            !magic_is_known(file) && starts_with_a_normal(file));
}

bool stl_binary_prepare(struct mesh_file *file) {
    file->ignore_normals = true;
    uint32_t facets = count_facets(file->bytes);
    size_t present = (file->bytes.size - HEADER_SIZE) / FACET_SIZE;
    if (!mesh_file_check_triangles(file, facets))
        return false;
    if (present < facets)
        return mesh_file_fail(file, "it is cut off after %zu of %" PRIu32 " triangles", present,
                              facets);
    if (present > facets)
        warnings_add(file->warnings,
                     "the STL file goes on after the %" PRIu32
                     " triangles that it declares; the rest is not read",
                     facets);
    buffer_append(&file->rewritten, file->bytes.data, TITLE_SIZE);
    buffer_append(&file->rewritten, &(uint32_t){htole32(facets)}, sizeof facets);
    buffer_append(&file->rewritten, file->bytes.data + HEADER_SIZE, (size_t)facets * FACET_SIZE);
    return true;
}

bool stl_text_matches(struct bytes text) {
    return bytes_are_word(lines_word(&text), "solid");
}

static bool copy_vertex(struct mesh_file *file, struct bytes words, int64_t count) {
    buffer_append_text(&file->rewritten, count % 3 ? "vertex" : "facet normal 0 0 0\nvertex");
    for (int axis = 0; axis < 3; axis++) {
        double coordinate = 0;
        if (!lines_number(lines_word(&words), &coordinate))
            return false;
        buffer_printf(&file->rewritten, " %.9g", mesh_file_from_origin(file, axis, coordinate));
    }
    buffer_append_text(&file->rewritten, "\n");
    return true;
}

/* Assimp knows its keywords only in lower case, and takes a file that stops early for whole. */
bool stl_text_prepare(struct mesh_file *file) {
    file->ignore_normals = true;
    struct bytes text = file->bytes, line;
    int64_t vertices = 0;
    bool ended = false;
    buffer_append_text(&file->rewritten, "solid all\n");
    for (int64_t number = 1; lines_next(&text, &line); number++) {
        struct bytes word = lines_word(&line);
        if (bytes_are_word(word, "vertex") && !copy_vertex(file, line, vertices++))
            return mesh_file_fail(file, "the vertex on line %" PRId64 " is not three numbers",
                                  number);
        if (bytes_are_word(word, "endfacet") && vertices % 3)
            return mesh_file_fail(file, "the facet above line %" PRId64 " is no triangle", number);
        if (bytes_are_word(word, "endsolid") ||
            (bytes_are_word(word, "end") && bytes_are_word(lines_word(&line), "solid")))
            ended = true;
        else if (bytes_are_word(word, "facet"))
            ended = false;
    }
    buffer_append_text(&file->rewritten, "endsolid all\n");
    return ended ? mesh_file_check_triangles(file, vertices / 3)
                 : mesh_file_fail(file, "it is cut off before \"endsolid\"");
}
