/* Cuts a polygon into triangles. */
#pragma once

#include "renderer/mesh/mesh.h"

/* `ring` lists its corners among `vertices`, either way round, and is used up. Writes three indices
 * for each of the count - 2 triangles, and gives how many: 0 if the polygon crosses itself. Only x
 * and y count. It takes time as the square of the count, or more. */
size_t triangulate(const struct vertex *vertices, uint32_t *ring, size_t count, uint32_t *indices);
