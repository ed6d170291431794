/* Makes a material current: its program, its values, and the texture behind each sampler. */
#pragma once

#include "renderer/draw/draw_state.h"
#include "renderer/program/permutation.h"

/* `main` is what the item gives a program's TEXTURE. */
bool bindings_use(struct draw_state *state, const struct material *material,
                  struct permutation permutation, const struct slot *main);
