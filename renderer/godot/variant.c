#include "renderer/godot/variant.h"

#include <limits.h>
#include <string.h>

bool variant_has_type(const struct variant *value, const char *type) {
    return value && value->type && strcmp(value->type, type) == 0;
}

double variant_number(const struct variant *value, double fallback) {
    return variant_is(value, VARIANT_NUMBER) || variant_is(value, VARIANT_BOOL) ? value->number
                                                                                : fallback;
}

bool variant_bool(const struct variant *value, bool fallback) {
    return variant_number(value, fallback) != 0;
}

int variant_int(const struct variant *value, int fallback) {
    double number = variant_number(value, fallback);
    return isnan(number) ? fallback : (int)CLAMPED(number, INT_MIN, INT_MAX);
}

const char *variant_text(const struct variant *value, const char *fallback) {
    return variant_is(value, VARIANT_STRING) ? value->text : fallback;
}

size_t variant_numbers(const struct variant *value, size_t most, double *out) {
    size_t count = 0;
    if (variant_is(value, VARIANT_NUMBERS)) {
        for (; count < LESSER(most, value->count); count++)
            out[count] = value->numbers[count];
    } else if (most && (variant_is(value, VARIANT_NUMBER) || variant_is(value, VARIANT_BOOL))) {
        out[count++] = value->number;
    }
    for (size_t i = 0; i < variant_length(value); i++)
        count += variant_numbers(&value->items[i], most - count, out + count);
    return count;
}

vec4s variant_vec4(const struct variant *value, vec4s fallback) {
    for (size_t i = 0; variant_is(value, VARIANT_NUMBERS) && i < LESSER(value->count, 4); i++)
        fallback.raw[i] = (float)value->numbers[i];
    return fallback;
}

vec3s variant_vec3(const struct variant *value, vec3s fallback) {
    vec4s all = variant_vec4(value, (vec4s){{fallback.x, fallback.y, fallback.z}});
    return (vec3s){{all.x, all.y, all.z}};
}

vec2s variant_vec2(const struct variant *value, vec2s fallback) {
    vec4s all = variant_vec4(value, (vec4s){{fallback.x, fallback.y}});
    return (vec2s){{all.x, all.y}};
}

struct color variant_color(const struct variant *value, struct color fallback) {
    vec4s all = variant_vec4(value, (vec4s){{fallback.r, fallback.g, fallback.b, fallback.a}});
    return (struct color){all.x, all.y, all.z, all.w};
}

mat4s variant_transform(const struct variant *value) {
    /* Where each number goes in a matrix of columns. A Basis is written by rows, the rest by
     * columns. */
    static const struct {
        const char *type;
        uint8_t places[16];
    } layouts[] = {
        {"Transform3D", {0, 4, 8, 1, 5, 9, 2, 6, 10, 12, 13, 14}},
        {"Basis", {0, 4, 8, 1, 5, 9, 2, 6, 10}},
        {"Transform2D", {0, 1, 4, 5, 12, 13}},
        {"Projection", {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
    };
    mat4s matrix = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    for (size_t i = 0; variant_is(value, VARIANT_NUMBERS) && i < COUNT_OF(layouts); i++) {
        const uint8_t *places = layouts[i].places;
        for (size_t j = 0; variant_has_type(value, layouts[i].type) && j < value->count; j++)
            matrix.raw[places[j] / 4][places[j] % 4] = (float)value->numbers[j];
    }
    return matrix;
}

size_t variant_length(const struct variant *array) {
    return variant_is(array, VARIANT_ARRAY) ? array->count : 0;
}

const struct variant *variant_item(const struct variant *array, size_t index) {
    return index < variant_length(array) ? &array->items[index] : NULL;
}

const struct variant *variant_member(const struct variant *dictionary, const char *key) {
    for (size_t i = 0; variant_is(dictionary, VARIANT_DICTIONARY) && i < dictionary->count; i++) {
        const struct variant *pair = &dictionary->items[2 * i];
        if (variant_is(pair, VARIANT_STRING) && strcmp(pair->text, key) == 0)
            return pair + 1;
    }
    return NULL;
}
