/* A PLY's header and its values, in text or in binary of either order. */
#include "renderer/model/formats.h"
#include "renderer/model/ply/ply.h"
#include "renderer/model/words.h"

#include <string.h>

static const struct ply_type types[] = {
    {"char", "int8", 1, PLY_SIGNED},   {"uchar", "uint8", 1, PLY_UNSIGNED},
    {"short", "int16", 2, PLY_SIGNED}, {"ushort", "uint16", 2, PLY_UNSIGNED},
    {"int", "int32", 4, PLY_SIGNED},   {"uint", "uint32", 4, PLY_UNSIGNED},
    {"float", "float32", 4, PLY_REAL}, {"double", "float64", 8, PLY_REAL},
};

/* As exporters spell each. */
// clang-format off
static const char *const role_names[PLY_ROLE_COUNT] = {
    [PLY_OTHER] = "",
    [PLY_X] = "x", "y", "z",
    [PLY_NX] = "nx normal_x", "ny normal_y", "nz normal_z",
    [PLY_U] = "s u texture_s texture_u", "t v texture_t texture_v",
    [PLY_RED] = "red r diffuse_red", "green g diffuse_green", "blue b diffuse_blue",
    "alpha a diffuse_alpha",
    [PLY_PACKED_COLOR] = "rgb rgba",
    [PLY_CORNERS] = "vertex_indices vertex_index",
    [PLY_CORNER_UVS] = "texcoord",
};

// clang-format on

static const struct ply_type *find_type(struct bytes word) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (bytes_are_word(word, types[i].name) || bytes_are_word(word, types[i].other_name))
            return &types[i];
    return NULL;
}

/* "format" ENCODING VERSION */
static bool read_format(struct ply *ply, struct bytes words) {
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    struct bytes word = words_next(&words);
    for (ply->encoding = PLY_TEXT; ply->encoding < COUNT_OF(names); ply->encoding++)
        if (bytes_are_word(word, names[ply->encoding]))
            return true;
    return false;
}

static enum ply_role find_role(struct bytes name, bool is_list) {
    for (enum ply_role role = PLY_X; role < PLY_ROLE_COUNT; role++) {
        struct bytes names = {(const uint8_t *)role_names[role], strlen(role_names[role])};
        for (struct bytes word; (word = words_next(&names)).size;)
            if (is_list == (role >= PLY_CORNERS) && word.size == name.size &&
                strncasecmp((const char *)word.data, (const char *)name.data, name.size) == 0)
                return role;
    }
    return PLY_OTHER;
}

/* "element" NAME COUNT */
static bool read_element(struct ply *ply, struct bytes words) {
    struct bytes name = words_next(&words);
    double count = 0;
    if (ply->element_count == PLY_MAX_ELEMENTS || !words_number(words_next(&words), &count) ||
        !(count >= 0 && count <= UINT32_MAX))
        return false;
    struct ply_element *element = &ply->elements[ply->element_count++];
    element->count = (int64_t)count;
    const struct ply_element *other = NULL;
    const struct ply_element **known = bytes_are_word(name, "vertex") ? &ply->vertices
                                       : bytes_are_word(name, "face") ? &ply->faces
                                                                      : &other;
    return !*known && (*known = element);
}

/* "property" [ "list" TYPE ] TYPE NAME */
static bool read_property(struct ply *ply, struct bytes words) {
    struct ply_element *element = &ply->elements[GREATER(ply->element_count - 1, 0)];
    if (ply->element_count == 0 || element->property_count == PLY_MAX_PROPERTIES)
        return false;
    struct bytes word = words_next(&words);
    bool is_list = bytes_are_word(word, "list");
    const struct ply_type *length_type = is_list ? find_type(words_next(&words)) : NULL;
    const struct ply_type *type = find_type(is_list ? words_next(&words) : word);
    struct bytes name = words_next(&words);
    if (!type || name.size == 0 || (is_list && (!length_type || length_type->kind == PLY_REAL)))
        return false;
    enum ply_role role = find_role(name, is_list);
    role = element->has[role] ? PLY_OTHER : role;
    element->has[role] = true;
    element->properties[element->property_count++] = (struct ply_property){type, length_type, role};
    return true;
}

bool ply_read_header(struct ply *ply) {
    for (struct bytes line; words_line(&ply->rest, &line);) {
        struct bytes words = line, keyword = words_next(&words);
        if (bytes_are_word(keyword, "end_header"))
            return true;
        if (bytes_are_word(keyword, "comment") && bytes_are_word(words_next(&words), "TextureFile"))
            ply->texture = words_rest(words);
        if ((bytes_are_word(keyword, "format") && !read_format(ply, words)) ||
            (bytes_are_word(keyword, "element") && !read_element(ply, words)) ||
            (bytes_are_word(keyword, "property") && !read_property(ply, words)))
            return reader_fail(ply->reader, "its header has \"%.*s\"", (int)LESSER(line.size, 80),
                               line.data);
    }
    return reader_fail(ply->reader, "it is cut off in its header");
}

void ply_start_item(struct ply *ply) {
    while (ply->encoding == PLY_TEXT && words_line(&ply->rest, &ply->line))
        if (words_rest(ply->line).size)
            return;
}

bool ply_read_value(struct ply *ply, const struct ply_type *type, double *value) {
    if (ply->encoding == PLY_TEXT)
        return words_number(words_next(&ply->line), value);
    size_t size = type->size;
    if (ply->rest.size < size)
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | ply->rest.data[ply->encoding == PLY_BIG_END_FIRST ? i : size - 1 - i];
    ply->rest = (struct bytes){ply->rest.data + size, ply->rest.size - size};
    float narrow;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(value, &bits, sizeof *value);
    if (size < sizeof *value)
        *value = type->kind == PLY_REAL ? narrow : (double)bits;
    if (type->kind == PLY_SIGNED && size < sizeof *value && 2 * bits >> 8 * size)
        *value -= ldexp(1, 8 * (int)size);
    return true;
}

/* Its first line is this word alone, where an STL's title may only start with it. */
bool ply_matches(struct bytes text) {
    struct bytes line;
    return words_line(&text, &line) && bytes_are_word(words_next(&line), "ply") &&
           words_next(&line).size == 0;
}
