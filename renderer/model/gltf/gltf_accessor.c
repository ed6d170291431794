#include "renderer/model/gltf/gltf_accessor.h"

#include <endian.h>

enum { MAX_WIDTH = 16 };

/* 0 for no known kind. */
static size_t component_size(enum gltf_component component) {
    static const size_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component >= GLTF_BYTE && component <= GLTF_FLOAT ? sizes[component - GLTF_BYTE] : 0;
}

float gltf_component_most(enum gltf_component component) {
    bool is_signed = component == GLTF_BYTE || component == GLTF_SHORT;
    return ldexpf(1, 8 * (int)component_size(component) - is_signed) - 1;
}

struct gltf_array gltf_accessor_shape(const cJSON *accessor) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [MAX_WIDTH] = "MAT4"};
    struct gltf_array array = {(enum gltf_component)gltf_whole(accessor, "componentType"),
                               cJSON_IsTrue(gltf_member(accessor, "normalized")),
                               gltf_whole(accessor, "count")};
    const cJSON *type = gltf_member(accessor, "type");
    for (size_t width = 1; width < COUNT_OF(types); width++)
        if (types[width] && gltf_text_starts(type, types[width]))
            array.width = width;
    return array;
}

bool gltf_refuse_accessor(const struct gltf *gltf) {
    return reader_fail(gltf->reader, "an accessor is missing, or does not fit its data");
}

/* `place` names a view and an offset. */
static bool find_data(struct gltf *gltf, const cJSON *place, struct gltf_array *array) {
    const cJSON *view = gltf_member(place, "bufferView");
    struct bytes bytes;
    if (!gltf_view(gltf, view, &bytes))
        return false;
    size_t offset = gltf_whole(place, "byteOffset");
    size_t size = array->width * component_size(array->component);
    array->stride = GREATER(gltf_whole_of(&gltf->views, view, "byteStride"), size);
    if (!size || !array->count || offset + (array->count - 1) * array->stride + size > bytes.size)
        return gltf_refuse_accessor(gltf);
    array->data = bytes.data + offset;
    return true;
}

static inline uint16_t short_at(const uint8_t *at) {
    uint16_t bits;
    memcpy(&bits, at, sizeof bits);
    return le16toh(bits);
}

static inline uint32_t int_at(const uint8_t *at) {
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return le32toh(bits);
}

static inline float number_at(enum gltf_component component, const uint8_t *element, size_t index) {
    float real;
    switch (component) {
    case GLTF_BYTE:
        return (int8_t)element[index];
    case GLTF_UNSIGNED_BYTE:
        return element[index];
    case GLTF_SHORT:
        return (int16_t)short_at(element + 2 * index);
    case GLTF_UNSIGNED_SHORT:
        return short_at(element + 2 * index);
    case GLTF_UNSIGNED_INT:
        return (float)int_at(element + 4 * index);
    default:
        memcpy(&real, &(uint32_t){int_at(element + 4 * index)}, sizeof real);
        return real;
    }
}

void gltf_array_read(const struct gltf_array *array, struct gltf_picks picks, size_t width,
                     void *out, size_t stride) {
    enum gltf_component component = array->component;
    bool is_share = array->normalized && component != GLTF_FLOAT;
    float most = gltf_component_most(component);
    width = LESSER(width, array->width);
    for (size_t i = 0; array->data && i < picks.count; i++) {
        const uint8_t *element =
            array->data + (picks.indices ? picks.indices[i] : i) * array->stride;
        float *values = (void *)((uint8_t *)out + i * stride);
        for (size_t k = 0; k < width; k++) {
            float number = number_at(component, element, k);
            values[k] = is_share ? GREATER(number / most, -1) : number;
        }
    }
}

uint32_t gltf_array_index(const struct gltf_array *array, size_t element) {
    const uint8_t *at = array->data + element * array->stride;
    if (array->component == GLTF_UNSIGNED_INT)
        return int_at(at);
    float number = number_at(array->component, at, 0);
    return number >= 0 && number < (float)INT32_MAX ? (uint32_t)number : UINT32_MAX;
}

/* A sparse accessor replaces some elements of `dense`. */
static bool apply_sparse(struct gltf *gltf, const struct gltf_array *dense,
                         struct gltf_item *item) {
    const cJSON *sparse = gltf_member(item->json, "sparse"), *list = gltf_member(sparse, "indices");
    struct gltf_array values = *dense, indices = gltf_accessor_shape(list);
    values.count = indices.count = gltf_whole(sparse, "count");
    indices.width = 1;
    if (!find_data(gltf, list, &indices) ||
        !find_data(gltf, gltf_member(sparse, "values"), &values))
        return false;
    size_t width = dense->width, size = width * sizeof(float);
    float *floats = gltf_alloc(gltf, dense->count, size);
    if (!floats)
        return false;
    gltf_array_read(dense, (struct gltf_picks){NULL, dense->count}, width, floats, size);
    for (uint32_t i = 0; i < values.count; i++) {
        uint32_t index = gltf_array_index(&indices, i);
        if (index >= dense->count)
            return gltf_refuse_accessor(gltf);
        gltf_array_read(&values, (struct gltf_picks){&i, 1}, width, floats + index * width, size);
    }
    item->bytes = (struct bytes){(uint8_t *)floats, dense->count * size};
    return true;
}

bool gltf_accessor(struct gltf *gltf, const cJSON *number, struct gltf_array *array) {
    static const uint8_t zeros[MAX_WIDTH * sizeof(float)];
    struct gltf_item *item = gltf_find(&gltf->accessors, number);
    *array = gltf_accessor_shape(item ? item->json : NULL);
    if (!item || !array->width || !component_size(array->component))
        return gltf_refuse_accessor(gltf);
    if (gltf_member(item->json, "bufferView") && !find_data(gltf, item->json, array))
        return false;
    if (gltf_member(item->json, "sparse")) {
        if (!item->bytes.data && !apply_sparse(gltf, array, item))
            return false;
        *array = (struct gltf_array){
            GLTF_FLOAT,      false, array->count, array->width, array->width * sizeof(float),
            item->bytes.data};
    }
    array->data = array->data ? array->data : zeros;
    return true;
}
