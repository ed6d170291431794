/* obj_read(): the statements of an OBJ file. */
#include "renderer/model/obj/obj.h"

#include "renderer/model/formats.h"
#include "renderer/model/words.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NUMBERS = 7 }; /* a position and RGBA */

struct obj_parser {
    struct obj *obj;
    struct bytes text, line; /* what is left of each */
    int64_t line_number, triangles;
    struct obj_run run;
    bool has_objects; /* then groups are parts of those */
};

/* Other files may have such a line by chance, but not before a NUL outside a comment. */
bool obj_matches(struct bytes text) {
    for (struct bytes line; words_line(&text, &line);) {
        struct bytes words = line, keyword = words_next(&words);
        if (!bytes_start_with(keyword, "#") && memchr(line.data, 0, line.size))
            return false;
        if (bytes_are_word(keyword, "v"))
            return true;
    }
    return false;
}

static bool next_line(struct obj_parser *parser) {
    parser->line_number++;
    return words_line(&parser->text, &parser->line);
}

/* A backslash carries a statement on to the next line. */
static struct bytes next_word(struct obj_parser *parser) {
    struct bytes word = words_next(&parser->line);
    while (word.size == 1 && *word.data == '\\' && next_line(parser))
        word = words_next(&parser->line);
    const uint8_t *comment = memchr(word.data, '#', word.size);
    if (comment) {
        word.size = (size_t)(comment - word.data);
        parser->line.size = 0;
    }
    return word;
}

static bool refuse_line(const struct obj_parser *parser, const char *wanted) {
    return reader_fail(parser->obj->reader, "line %" PRId64 " should have %s", parser->line_number,
                       wanted);
}

/* Gives their count, or 0 if some word is no number. */
static int read_numbers(struct obj_parser *parser, double numbers[MAX_NUMBERS]) {
    int count = 0;
    for (struct bytes word; count < MAX_NUMBERS && (word = next_word(parser)).size; count++)
        if (!words_number(word, &numbers[count]))
            return 0;
    return count;
}

/* "v" X Y Z [ WEIGHT | R G B [ A ] ]. A colour of NaN stands for none. */
static bool read_position(struct obj_parser *parser) {
    double numbers[MAX_NUMBERS];
    int count = read_numbers(parser, numbers);
    if (count < 3)
        return refuse_line(parser, "a position of three numbers");
    struct obj_position position = {.color = {NAN, NAN, NAN, NAN}};
    for (int axis = 0; axis < 3; axis++)
        position.xyz[axis] = reader_from_origin(parser->obj->reader, axis, numbers[axis]);
    for (int i = 3; count >= 6 && i < count; i++)
        position.color[i - 3] = (float)numbers[i];
    parser->obj->color_count += count >= 6;
    buffer_append(&parser->obj->positions, &position, sizeof position);
    return true;
}

/* "vt" U [ V [ W ] ] and "vn" X Y Z. One that cannot be read keeps its place, as zeros. */
static bool read_vector(struct obj_parser *parser, size_t width, struct buffer *vectors) {
    double numbers[MAX_NUMBERS] = {0};
    if (read_numbers(parser, numbers) == 0)
        memset(numbers, 0, sizeof numbers);
    const float vector[] = {(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    buffer_append(vectors, vector, width * sizeof *vector);
    return true;
}

static bool read_uv(struct obj_parser *parser) {
    return read_vector(parser, 2, &parser->obj->uvs);
}

static bool read_normal(struct obj_parser *parser) {
    return read_vector(parser, 3, &parser->obj->normals);
}

/* For the first vertex that has none yet. */
static void give_color(struct obj *obj, const double *color) {
    struct obj_position *positions = (void *)obj->positions.data;
    if (obj->color_count == obj->positions.size / sizeof *positions)
        return;
    for (int channel = 0; channel < 3; channel++)
        positions[obj->color_count].color[channel] = (float)color[channel];
    obj->color_count++;
}

/* "vc" R G B */
static bool read_color(struct obj_parser *parser) {
    double numbers[MAX_NUMBERS];
    if (read_numbers(parser, numbers) >= 3)
        give_color(parser->obj, numbers);
    return true;
}

/* ZBrush's "#MRGB" { MMRRGGBB }, in hexadecimal */
static bool read_paint(struct obj_parser *parser) {
    struct bytes digits = words_next(&parser->line);
    for (uint8_t code[8]; bytes_take(&digits, code, sizeof code);) {
        struct color color;
        code[1] = '#';
        if (color_parse((struct bytes){code + 1, sizeof code - 1}, &color))
            give_color(parser->obj, (double[]){color.r, color.g, color.b});
    }
    return true;
}

/* Takes one number and its slash off a corner. A negative one counts back from the last of `count`.
 */
static bool take_index(struct bytes *word, size_t count, uint32_t *index) {
    size_t at = word->size && (word->data[0] == '-' || word->data[0] == '+');
    bool is_negative = at && word->data[0] == '-';
    uint64_t number = 0;
    for (; at < word->size && word->data[at] >= '0' && word->data[at] <= '9'; at++)
        number = LESSER(number * 10 + word->data[at] - '0', UINT32_MAX);
    if (is_negative)
        number = number <= count ? count + 1 - number : UINT32_MAX;
    *index = (uint32_t)number;
    if (at < word->size && word->data[at++] != '/')
        return false;
    *word = (struct bytes){word->data + at, word->size - at};
    return true;
}

/* POSITION [ "/" [ UV ] [ "/" NORMAL ] ] */
static bool read_corner(const struct obj_parser *parser, struct bytes word,
                        struct obj_corner *corner) {
    const struct obj *obj = parser->obj;
    return (take_index(&word, obj->positions.size / sizeof(struct obj_position),
                       &corner->position) &&
            take_index(&word, obj->uvs.size / sizeof(float[2]), &corner->uv) &&
            take_index(&word, obj->normals.size / sizeof(float[3]), &corner->normal)) ||
           refuse_line(parser, "corners such as 1/2/3");
}

/* "f" CORNER CORNER CORNER { CORNER }. One with fewer is not drawn, but at the end it shows that
 * the file is cut off. */
static bool read_face(struct obj_parser *parser) {
    struct obj *obj = parser->obj;
    uint32_t count = 0;
    for (struct bytes word; (word = next_word(parser)).size; count++) {
        struct obj_corner corner;
        if (!read_corner(parser, word, &corner))
            return false;
        buffer_append(&obj->corners, &corner, sizeof corner);
    }
    if (count < 3 && !parser->text.size)
        return refuse_line(parser, "a face of three corners or more");
    if (count) {
        buffer_append(&obj->sizes, &count, sizeof count);
        parser->run.face_count++;
    }
    parser->triangles += GREATER(count, 2) - 2;
    return reader_check_triangles(obj->reader, parser->triangles);
}

/* "l" CORNER CORNER { CORNER } */
static bool read_line(struct obj_parser *parser) {
    struct obj_corner from = {0}, to = {0};
    for (struct bytes word; (word = next_word(parser)).size; from = to) {
        if (!read_corner(parser, word, &to))
            return false;
        if (from.position)
            buffer_append(&parser->obj->lines, (uint32_t[]){from.position - 1, to.position - 1},
                          sizeof(uint32_t[2]));
    }
    return true;
}

static void end_run(struct obj_parser *parser) {
    struct obj_run *run = &parser->run;
    if (run->face_count)
        buffer_append(&parser->obj->runs, run, sizeof *run);
    run->first_face += run->face_count;
    run->face_count = 0;
    run->first_corner = parser->obj->corners.size / sizeof(struct obj_corner);
}

static bool read_object(struct obj_parser *parser) {
    end_run(parser);
    parser->run.object = words_rest(parser->line);
    parser->has_objects = true;
    return true;
}

static bool read_group(struct obj_parser *parser) {
    if (parser->obj->reader->options->for_scene)
        return true;
    end_run(parser);
    if (!parser->has_objects)
        parser->run.object = words_rest(parser->line);
    return true;
}

static bool read_material(struct obj_parser *parser) {
    end_run(parser);
    if (parser->obj->reader->options->materials)
        parser->run.material = words_rest(parser->line);
    return true;
}

static bool read_library(struct obj_parser *parser) {
    struct bytes names = words_rest(parser->line);
    buffer_append(&parser->obj->libraries, &names, sizeof names);
    return true;
}

static const struct {
    const char *keyword;
    bool (*read)(struct obj_parser *parser);
} statements[] = {
    {"v", read_position},  {"f", read_face},          {"vt", read_uv},          {"vn", read_normal},
    {"o", read_object},    {"g", read_group},         {"l", read_line},         {"vc", read_color},
    {"#MRGB", read_paint}, {"usemtl", read_material}, {"mtllib", read_library},
};

static bool read_statement(struct obj_parser *parser) {
    struct bytes keyword = words_next(&parser->line);
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (bytes_are_word(keyword, statements[i].keyword))
            return statements[i].read(parser);
    return true;
}

bool obj_read(struct reader *reader) {
    struct obj obj = {reader};
    struct obj_parser parser = {&obj, reader->bytes};
    struct buffer *buffers[] = {&obj.positions, &obj.uvs,  &obj.normals, &obj.corners,
                                &obj.sizes,     &obj.runs, &obj.lines,   &obj.libraries};
    bool ok = true;
    while (ok && next_line(&parser))
        ok = read_statement(&parser);
    end_run(&parser);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        ok = ok && (!buffers[i]->failed || fail_memory(reader->err));
    ok = ok && obj_build(&obj);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_release(buffers[i]);
    return ok;
}
