/* Draco's decoder, for C. Its library has an interface for C++ alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct draco_mesh;

/* NULL if the data is damaged, or memory runs out. */
struct draco_mesh *draco_decode(const uint8_t *data, size_t size);
void draco_destroy(struct draco_mesh *mesh);

size_t draco_vertex_count(const struct draco_mesh *mesh);
size_t draco_index_count(const struct draco_mesh *mesh);
void draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices);

/* Stores `width` floats for each vertex. Whole numbers are divided by `unit`, unless the data says
 * that they are normalized. False if the mesh has no such attribute. */
bool draco_read_attribute(const struct draco_mesh *mesh, uint32_t id, size_t width, float unit,
                          float *values);

#ifdef __cplusplus
}
#endif
