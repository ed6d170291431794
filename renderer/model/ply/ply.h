/* A PLY file's header, and the values of its body in order. */
#pragma once

#include "renderer/model/reader.h"

enum { PLY_MAX_ELEMENTS = 16, PLY_MAX_PROPERTIES = 128 };

struct ply_type {
    const char *name, *other_name;
    size_t size;
    enum { PLY_SIGNED, PLY_UNSIGNED, PLY_REAL } kind;
};

/* What a property stands for. Those of one vector follow each other. */
enum ply_role {
    PLY_OTHER,
    PLY_X,
    PLY_NX = PLY_X + 3,
    PLY_U = PLY_NX + 3,
    PLY_RED = PLY_U + 2,
    PLY_PACKED_COLOR = PLY_RED + 4,
    PLY_CORNERS,
    PLY_CORNER_UVS,
    PLY_ROLE_COUNT
};

struct ply_element {
    int64_t count;
    bool has[PLY_ROLE_COUNT];
    int property_count;
    struct ply_property {
        const struct ply_type *type;
        const struct ply_type *length_type; /* of a list; NULL for a single value */
        enum ply_role role;
    } properties[PLY_MAX_PROPERTIES];
};

struct ply {
    struct reader *reader;
    struct bytes rest, line; /* what is left of each */
    enum { PLY_TEXT, PLY_LITTLE_END_FIRST, PLY_BIG_END_FIRST } encoding;
    int element_count;
    struct ply_element elements[PLY_MAX_ELEMENTS];
    const struct ply_element *vertices, *faces; /* or NULL */
    struct bytes texture;                       /* its file's name */
};

/* Set the first two members. */
bool ply_read_header(struct ply *ply);

/* Before each vertex, face or the like. */
void ply_start_item(struct ply *ply);
bool ply_read_value(struct ply *ply, const struct ply_type *type, double *value);
