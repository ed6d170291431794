/* Draws a viewport's 2D items: over its world, if that has been drawn, else over its background. */
#pragma once

#include "renderer/draw/draw_state.h"

bool canvas_pass_draw(struct draw_state *state);
