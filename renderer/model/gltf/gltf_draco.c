/* gltf_decode_draco(). The data says how many vertices there are, and the accessors what they hold.
 */
#include "renderer/base/memory.h"
#include "renderer/model/draco.h"
#include "renderer/model/gltf/gltf_primitive.h"

#include <endian.h>

/* About what the decoder takes, with all its attributes. */
enum { DECODER_BYTES_PER_INDEX = 48 };

static bool refuse(const struct gltf *gltf) {
    return reader_fail(gltf->reader, "its Draco data is damaged, or differs from its accessors");
}

/* The encoder may have dropped triangles of no area. Zeros stand in for those. */
static bool take_indices(struct gltf *gltf, const struct draco_mesh *mesh, size_t declared,
                         struct gltf_array *array) {
    size_t count = draco_index_count(mesh);
    if (count > declared)
        return refuse(gltf);
    uint32_t *indices = gltf_alloc(gltf, declared, sizeof *indices);
    if (!indices)
        return false;
    draco_read_indices(mesh, indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = htole32(indices[i]);
    *array = (struct gltf_array){GLTF_UNSIGNED_INT, false, declared, 1, sizeof *indices,
                                 (uint8_t *)indices};
    return true;
}

static bool take_attribute(struct gltf *gltf, const struct draco_mesh *mesh, const cJSON *id,
                           const cJSON *number, struct gltf_array *array) {
    struct gltf_array shape = gltf_accessor_shape(gltf_json(&gltf->accessors, number));
    if (!cJSON_IsNumber(id) || shape.width < 2 || shape.width > 4)
        return gltf_refuse_accessor(gltf);
    size_t count = draco_vertex_count(mesh), stride = shape.width * sizeof(float);
    float *values = gltf_alloc(gltf, count, stride);
    if (!values)
        return false;
    float unit = shape.normalized ? gltf_component_most(shape.component) : 1;
    *array = (struct gltf_array){GLTF_FLOAT, false, count, shape.width, stride, (uint8_t *)values};
    return draco_read_attribute(mesh, (uint32_t)id->valueint, shape.width, unit, values) ||
           refuse(gltf);
}

bool gltf_decode_draco(struct gltf *gltf, const cJSON *extension,
                       struct gltf_primitive *primitive) {
    const cJSON *ids = gltf_member(extension, "attributes");
    const cJSON *numbers = gltf_member(primitive->json, "attributes");
    size_t index_count =
        gltf_accessor_shape(gltf_json(&gltf->accessors, gltf_member(primitive->json, "indices")))
            .count;
    struct bytes data;
    if (index_count < 3 || !gltf_member(ids, "POSITION"))
        return reader_fail(gltf->reader, "Draco is decoded only for triangles with indices");
    if (!gltf_view(gltf, gltf_member(extension, "bufferView"), &data) ||
        !memory_claim(index_count * DECODER_BYTES_PER_INDEX, gltf->reader->err))
        return false;
    struct draco_mesh *mesh = draco_decode(data.data, data.size);
    bool ok = mesh ? take_indices(gltf, mesh, index_count, &primitive->indices) : refuse(gltf);
    for (int i = 0; ok && i < GLTF_ATTRIBUTE_COUNT; i++) {
        const cJSON *id = gltf_member(ids, gltf_attribute_names[i]);
        const cJSON *number = gltf_member(numbers, gltf_attribute_names[i]);
        ok = !id || !number || take_attribute(gltf, mesh, id, number, &primitive->attributes[i]);
    }
    draco_destroy(mesh);
    return ok;
}
