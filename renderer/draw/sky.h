/* The sky: behind the world, and as the light that it sheds. */
#pragma once

#include "renderer/draw/draw_state.h"

/* Sets the state's radiance if anything will read it. `is_lit` says whether any item is. */
bool sky_find_radiance(struct draw_state *state, bool is_lit);

/* Fills the pixels of the bound target that nothing solid covers. */
bool sky_draw(struct draw_state *state, bool linear);
