/* Draws one item of the 3D world into the bound target. */
#pragma once

#include "renderer/draw/plan.h"
#include "renderer/program/permutation.h"

bool item_draw(struct draw_state *state, struct draw_item *item, struct permutation permutation);

/* Its solid parts, in PASS_DEPTH or PASS_NORMALS, and in a shadow map. */
bool item_draw_depth(struct draw_state *state, struct draw_item *item, enum pass pass);
bool item_draw_shadow(struct draw_state *state, struct draw_item *item, const struct light *light);
