/* A glTF's arrays of numbers, however they are packed. */
#pragma once

#include "renderer/model/gltf/gltf.h"

/* Elements of `width` numbers each. */
struct gltf_array {
    enum gltf_component component;
    bool normalized;
    size_t count, width, stride;
    const uint8_t *data; /* NULL for one that the file does not have */
};

/* The elements to read, by index; without `indices`, the first `count`. */
struct gltf_picks {
    const uint32_t *indices;
    size_t count;
};

/* What an accessor says of itself, with no data. */
struct gltf_array gltf_accessor_shape(const cJSON *accessor);

/* Refuses one that is missing, or does not fit its data. */
bool gltf_accessor(struct gltf *gltf, const cJSON *number, struct gltf_array *array);

/* What a whole number that is normalized is divided by. */
float gltf_component_most(enum gltf_component component);

/* Stores up to `width` floats of each element, `stride` bytes apart. */
void gltf_array_read(const struct gltf_array *array, struct gltf_picks picks, size_t width,
                     void *out, size_t stride);

/* An element's first number, as an index; UINT32_MAX if it can be none. */
uint32_t gltf_array_index(const struct gltf_array *array, size_t element);

/* For an array of another count or width than its use needs. */
bool gltf_refuse_accessor(const struct gltf *gltf);
