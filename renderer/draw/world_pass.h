/* Draws a viewport's 3D world as Forward+ does: shadows, opaque items, the sky, blended items, and
 * then glow and tonemapping. It leaves an 8-bit target bound. */
#pragma once

#include "renderer/draw/draw_state.h"

bool world_pass_draw(struct draw_state *state);
