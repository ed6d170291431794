/* Glow: what is bright, blurred at several sizes and summed. */
#pragma once

#include "renderer/draw/draw_state.h"

/* Gives a target of half the size of `light`, or NULL. */
const struct target *glow_draw(struct draw_state *state, const struct target *light);
