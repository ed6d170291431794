/* Normals for triangles that came without. */
#pragma once

#include "renderer/mesh/mesh.h"

enum normals_style {
    NORMALS_SMOOTH, /* but for edges that bend by over 50 degrees */
    NORMALS_FLAT
};

/* Gives a normal to each vertex whose own is zero, splitting it as corners_split() does. Takes
 * linear time, however many triangles meet in a point. */
bool normals_fill(struct mesh *mesh, enum normals_style style, struct buffer *originals,
                  struct error *err);
