/* A value as Godot's text files write it. Every function takes NULL for a value that is absent, and
 * gives its fallback for one of another kind. */
#pragma once

#include "renderer/base/color.h"

#include <cglm/types-struct.h>

enum variant_kind {
    VARIANT_NULL,       /* also Callable(), Signal() and RID() */
    VARIANT_BOOL,       /* number */
    VARIANT_NUMBER,     /* number */
    VARIANT_STRING,     /* text: also a StringName or NodePath */
    VARIANT_NUMBERS,    /* numbers, as written: a vector, colour, transform or packed array */
    VARIANT_BYTES,      /* bytes: a PackedByteArray */
    VARIANT_ARRAY,      /* items: typed or not, or a PackedStringArray */
    VARIANT_DICTIONARY, /* items: a key, then its value, `count` times; also an Object(...) */
    VARIANT_REFERENCE   /* reference: see resource_follow() */
};

struct variant {
    enum variant_kind kind;
    /* Godot's name: "int", "float", "NodePath", "Color", "PackedVector2Array", "Array"; for an
     * Object(...), its class. */
    const char *type;
    size_t count; /* of numbers (not of vectors), bytes, items or pairs */
    union {
        double number;
        const char *text;
        const double *numbers;
        const uint8_t *bytes;
        const struct variant *items;
        const struct reference *reference;
    };
};

static inline bool variant_is(const struct variant *value, enum variant_kind kind) {
    return value && value->kind == kind;
}

bool variant_has_type(const struct variant *value, const char *type);

/* Bools and numbers stand for each other. An int is cut towards zero, and clamped. */
bool variant_bool(const struct variant *value, bool fallback);
double variant_number(const struct variant *value, double fallback);
int variant_int(const struct variant *value, int fallback);
const char *variant_text(const struct variant *value, const char *fallback);

/* Overwrites the first of `out` with as many numbers as the value has, up to `most`, and gives how
 * many. They may be one number, a VARIANT_NUMBERS, or an array of either. */
size_t variant_numbers(const struct variant *value, size_t most, double *out);

vec2s variant_vec2(const struct variant *value, vec2s fallback);
vec3s variant_vec3(const struct variant *value, vec3s fallback);
/* Also a Quaternion, Plane or Rect2. */
vec4s variant_vec4(const struct variant *value, vec4s fallback);
struct color variant_color(const struct variant *value, struct color fallback);
/* A Transform3D, Transform2D, Basis or Projection; else the identity. */
mat4s variant_transform(const struct variant *value);

/* The length of a VARIANT_ARRAY, and one of its items; else 0 and NULL. */
size_t variant_length(const struct variant *array);
const struct variant *variant_item(const struct variant *array, size_t index);

/* A dictionary's value for a string, or NULL. */
const struct variant *variant_member(const struct variant *dictionary, const char *key);
