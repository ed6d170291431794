/* Morphing and skinning a surface's vertices. */
#pragma once

#include "renderer/model/model.h"

/* Sets the positions, normals and tangents of `out`, which has the surface's count of vertices.
 * `weights` has one for each morph target. `joints` is NULL for no skin; else it has a matrix for
 * each joint, and `loose` is that of a vertex which no joint holds. */
void deform_surface(const struct surface *surface, const float *weights, mat4 *joints, mat4 loose,
                    struct vertex *out);
