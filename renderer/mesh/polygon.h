/* Cutting a face of any number of corners into triangles. */
#pragma once

#include "renderer/mesh/vector.h"

#include <stdint.h>

enum { POLYGON_MAX_CORNERS = 10000 }; /* a concave one takes quadratic time */

/* Gives `count` - 2 triangles as indices into `points`, wound as the face is. A convex face becomes
 * a fan about its first corner. */
void polygon_cut(const vec3s *points, int count, int (*triangles)[3]);
