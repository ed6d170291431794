/* Finds the triangles of a frame that nothing shows of. With MSAA, llvmpipe shades every fragment
 * before it learns that it is hidden, and averaging a pixel's samples costs as much again. */
#pragma once

#include "renderer/draw/plan.h"

/* Leaves the opaque items with only the triangles that may show, and narrows the plan's areas to
 * the tiles that anything touches. The picture stays the same. */
bool occlusion_cull(struct draw_state *state, struct plan *plan);
