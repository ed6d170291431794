#include "renderer/model/draco.h"

#include <draco/compression/decode.h>

struct draco_mesh {
    draco::Mesh mesh;
};

struct draco_mesh *draco_decode(const uint8_t *data, size_t size) {
    try {
        auto decoded = std::make_unique<draco_mesh>();
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(data), size);
        bool ok = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok();
        return ok ? decoded.release() : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_destroy(struct draco_mesh *mesh) {
    delete mesh;
}

size_t draco_vertex_count(const struct draco_mesh *mesh) {
    return mesh->mesh.num_points();
}

size_t draco_index_count(const struct draco_mesh *mesh) {
    return size_t{3} * mesh->mesh.num_faces();
}

void draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (draco::PointIndex corner : mesh->mesh.face(face))
            *indices++ = corner.value();
}

bool draco_read_attribute(const struct draco_mesh *mesh, uint32_t id, size_t width, float unit,
                          float *values) {
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(id);
    if (!attribute || attribute->num_components() < width)
        return false;
    bool divides = draco::IsDataTypeIntegral(attribute->data_type()) && !attribute->normalized();
    for (draco::PointIndex vertex(0); vertex < mesh->mesh.num_points(); ++vertex, values += width) {
        if (!attribute->ConvertValue(attribute->mapped_index(vertex), static_cast<int8_t>(width),
                                     values))
            return false;
        for (size_t i = 0; divides && i < width; i++)
            values[i] /= unit;
    }
    return true;
}
