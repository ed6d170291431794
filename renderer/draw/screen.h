/* The textures that show a shader what was drawn before it. Each function sets one in the state. */
#pragma once

#include "renderer/draw/draw_state.h"

/* The screen texture. These two leave the state's target bound. The first is for when nothing but
 * the background has been drawn, and makes it once for all frames. */
bool screen_copy_background(struct draw_state *state, bool linear, bool mipmaps);
bool screen_copy_target(struct draw_state *state, bool mipmaps);

bool screen_copy_depth(struct draw_state *state);

/* Leaves an empty target bound, for PASS_NORMALS. */
bool screen_begin_normals(struct draw_state *state);
