/* Tangents for vertices that have normals. One whose w is zero is missing. */
#pragma once

#include "renderer/mesh/mesh.h"

/* Gives a vertex the tangent that Godot makes up for a mesh with no UVs. */
void tangents_invent(struct vertex *vertex);

/* Gives each vertex that lacks one the tangent along which u grows, averaged as MikkTSpace does,
 * which is what Godot and the bakers of normal maps use. Where mirrored UVs meet, vertices are
 * split as corners_split() does. */
bool tangents_fill(struct mesh *mesh, struct buffer *originals, struct error *err);
