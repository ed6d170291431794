/* The arrays of one primitive of a glTF's mesh. */
#pragma once

#include "renderer/model/gltf/gltf_accessor.h"

enum gltf_attribute {
    GLTF_POSITION,
    GLTF_NORMAL,
    GLTF_TANGENT,
    GLTF_TEXCOORD_0,
    GLTF_TEXCOORD_1,
    GLTF_COLOR_0,
    GLTF_JOINTS_0,
    GLTF_WEIGHTS_0,
    GLTF_JOINTS_1,
    GLTF_WEIGHTS_1,
    GLTF_ATTRIBUTE_COUNT
};

extern const char *const gltf_attribute_names[GLTF_ATTRIBUTE_COUNT];

struct gltf_primitive {
    const cJSON *json;
    struct gltf_array indices, attributes[GLTF_ATTRIBUTE_COUNT];
};

/* Its triangles, lines or points. */
size_t gltf_count_shapes(const struct gltf *gltf, const cJSON *primitive);

/* Sets the arrays that `extension`, its KHR_draco_mesh_compression, holds. */
bool gltf_decode_draco(struct gltf *gltf, const cJSON *extension, struct gltf_primitive *primitive);
