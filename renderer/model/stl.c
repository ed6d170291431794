/* An STL's normals are at best those of its triangles, so smooth ones are made in their place. */
#include "renderer/base/magic.h"
#include "renderer/base/memory.h"
#include "renderer/mesh/duplicates.h"
#include "renderer/model/faces.h"
#include "renderer/model/formats.h"
#include "renderer/model/phong.h"
#include "renderer/model/words.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>

enum { TITLE_SIZE = 80, HEADER_SIZE = TITLE_SIZE + 4, FACET_SIZE = 50, COLOR_FLAG = 0x8000 };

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

static float real_at(struct bytes file, size_t offset) {
    float real;
    memcpy(&real, &(uint32_t){number_at(file, offset)}, sizeof real);
    return real;
}

static bool starts_with_a_normal(struct bytes file) {
    float length_squared = 0;
    for (size_t axis = 0; axis < 3; axis++)
        length_squared += powf(real_at(file, HEADER_SIZE + axis * sizeof(float)), 2);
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

/* From three corners for each triangle, which it reorders. Each is a position, and may have a
 * colour after that. */
static bool add_triangles(struct reader *reader, float *numbers, size_t corners, bool has_colors) {
    size_t width = has_colors ? 6 : 3;
    if (corners == 0)
        return true;
    struct surface *surface = reader_add_surface(reader, PRIMITIVE_TRIANGLES);
    size_t count = corners;
    uint32_t *indices =
        surface ? duplicates_remove(numbers, &count, width * sizeof *numbers, reader->err) : NULL;
    if (!indices)
        return false;
    surface->mesh.indices = indices;
    surface->mesh.index_count = corners;
    for (size_t i = 0; i < corners; i += 3)
        faces_put_triangle(&indices[i], indices[i], indices[i + 1], indices[i + 2]);
    if (!reader_add_vertices(reader, surface, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        memcpy(surface->mesh.vertices[i].position, numbers + i * width, sizeof(float[3]));
        if (has_colors)
            memcpy(surface->mesh.vertices[i].color, numbers + i * width + 3, sizeof(float[3]));
    }
    surface->has_colors = has_colors;
    return phong_give_plain(reader, surface) && reader_add_placed_node(reader, "", 0);
}

/* A facet's last two bytes may hold five bits for each channel, and a flag. Materialise's programs
 * give the whole a colour in the title, clear the flag where a facet has its own, and put red
 * lowest. Others set the flag, and put blue lowest. */
struct palette {
    const uint8_t *whole; /* or NULL */
    bool of_facets;
};

static unsigned spare_of(struct bytes file, size_t facet) {
    return number_at(file, HEADER_SIZE + (facet + 1) * FACET_SIZE - 4) >> 16;
}

static struct palette find_palette(struct bytes file, size_t facets) {
    static const char mark[] = "COLOR=";
    const uint8_t *found = memmem(file.data, TITLE_SIZE - 4, mark, strlen(mark));
    struct palette palette = {found ? found + strlen(mark) : NULL};
    /* Zeros throughout are no colour, though they would spell black. */
    for (size_t i = 0; i < facets && !palette.of_facets; i++)
        palette.of_facets = spare_of(file, i) & (found ? UINT16_MAX : COLOR_FLAG);
    return palette;
}

static void read_color(struct palette palette, unsigned spare, float color[3]) {
    bool is_own = palette.of_facets && !(spare & COLOR_FLAG) == (palette.whole != NULL);
    for (int i = 0; i < 3; i++)
        color[i] = is_own          ? (float)(spare >> 5 * (palette.whole ? i : 2 - i) & 31) / 31
                   : palette.whole ? (float)palette.whole[i] / UINT8_MAX
                                   : 1;
}

bool stl_binary_read(struct reader *reader) {
    uint32_t facets = count_facets(reader->bytes);
    size_t present = (reader->bytes.size - HEADER_SIZE) / FACET_SIZE, corners = (size_t)facets * 3;
    if (!reader_check_triangles(reader, facets))
        return false;
    if (present < facets)
        return reader_fail(reader, "it is cut off after %zu of %" PRIu32 " triangles", present,
                           facets);
    if (present > facets)
        warnings_add(reader->warnings,
                     "the STL file goes on after the %" PRIu32
                     " triangles that it declares; the rest is not read",
                     facets);
    struct palette palette = find_palette(reader->bytes, facets);
    bool has_colors = palette.whole || palette.of_facets;
    size_t width = has_colors ? 6 : 3;
    float *numbers = memory_array(corners, width * sizeof *numbers, reader->err);
    for (size_t i = 0; numbers && i < corners; i++) {
        size_t start = HEADER_SIZE + i / 3 * FACET_SIZE + (1 + i % 3) * sizeof(float[3]);
        for (size_t axis = 0; axis < 3; axis++)
            numbers[i * width + axis] = real_at(reader->bytes, start + axis * sizeof(float));
        if (has_colors)
            read_color(palette, spare_of(reader->bytes, i / 3), numbers + i * width + 3);
    }
    bool ok = numbers && add_triangles(reader, numbers, corners, has_colors);
    free(numbers);
    return ok;
}

bool stl_text_matches(struct bytes text) {
    return bytes_are_word(words_next(&text), "solid");
}

static bool read_vertex(struct reader *reader, struct bytes words, struct buffer *points) {
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        double coordinate = 0;
        if (!words_number(words_next(&words), &coordinate))
            return false;
        point[axis] = reader_from_origin(reader, axis, coordinate);
    }
    buffer_append(points, point, sizeof point);
    return true;
}

static bool read_points(struct reader *reader, struct buffer *points) {
    struct bytes text = reader->bytes, line;
    int64_t vertices = 0;
    bool ended = false;
    for (int64_t number = 1; words_line(&text, &line); number++) {
        struct bytes word = words_next(&line);
        if (bytes_are_word(word, "vertex")) {
            vertices++;
            if (!read_vertex(reader, line, points))
                return reader_fail(reader, "the vertex on line %" PRId64 " is not three numbers",
                                   number);
        } else if (bytes_are_word(word, "facet")) {
            ended = false;
        } else if (bytes_are_word(word, "endfacet") && vertices % 3) {
            return reader_fail(reader, "the facet above line %" PRId64 " is no triangle", number);
        } else if (bytes_are_word(word, "endsolid") ||
                   (bytes_are_word(word, "end") && bytes_are_word(words_next(&line), "solid"))) {
            ended = true;
        }
    }
    if (!ended)
        return reader_fail(reader, "it is cut off before \"endsolid\"");
    return reader_check_triangles(reader, vertices / 3) &&
           (!points->failed || fail_memory(reader->err));
}

bool stl_text_read(struct reader *reader) {
    struct buffer points = {0};
    bool ok =
        read_points(reader, &points) &&
        add_triangles(reader, (void *)points.data, points.size / sizeof(float[3][3]) * 3, false);
    buffer_release(&points);
    return ok;
}
