/* The world's lights and environment, as the built-ins and the permutation of each item. */
#pragma once

#include "renderer/draw/plan.h"
#include "renderer/draw/shadows.h"
#include "renderer/program/permutation.h"

/* Once a frame, with the camera in the built-ins. */
void lighting_set_environment(struct draw_state *state);

/* `shadows` has one for each of the world's lights. Only the lights that reach the item count. */
struct permutation lighting_set_item(struct draw_state *state, const struct light_shadow *shadows,
                                     struct draw_item *item);

/* The suns that a sky shows, in the world's space. */
struct permutation lighting_set_sky(struct draw_state *state);
