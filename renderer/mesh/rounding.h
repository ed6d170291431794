/* What Godot's ways of storing a mesh do to its values. Left out, these steps would move edges
 * and shading by enough to change about one pixel in 10,000. */
#pragma once

#include "renderer/mesh/mesh.h"

/* The unit vector at a place on the unfolded octahedron, where each number is from -1 to 1. */
void rounding_unfold(float x, float y, float *direction);

/* As every mesh is stored: directions as pairs of 16 bits, and colours in 8. */
void rounding_store(struct vertex *vertex);
void rounding_store_color(struct vertex *vertex);

/* The importer compresses a mesh that has normals, no skin or morph targets, and no tangent that
 * leans toward its normal. */
bool rounding_can_compress(const struct mesh *mesh);

/* To 16 bits across the bounding box. */
void rounding_compress_positions(struct mesh *mesh);
/* To a turn of 48 bits, which also holds the tangent, or else an invented one. */
void rounding_compress_normals(struct mesh *mesh);
