/* The 2D rectangle as triangles: all of it, or only the tiles where its texture holds ink. */
#pragma once

#include "renderer/scene/canvas_list.h"

/* With no `ink`, the whole rectangle; else its coverage must be known. Positions are in pixels from
 * the rectangle's corner. */
bool tiles_build(struct placement rectangle, const struct texture *ink, bool has_flat_varyings,
                 struct mesh *mesh, struct error *err);

enum { TILE_INDICES = 6 };

/* The two triangles of a rectangle whose corners run down from its top left, and round. */
const uint32_t *tiles_corner_order(bool has_flat_varyings);
