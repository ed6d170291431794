/* A viewport's background: its colour, and the picture over that. */
#pragma once

#include "renderer/draw/draw_state.h"

/* How a target holds its colours. */
struct encoding {
    bool linear, premultiplied;
};

/* Fills at least `box` of the bound target, and clears its depth and stencil. */
bool background_draw(struct draw_state *state, const struct target *target, struct rect box,
                     struct encoding encoding);

void background_color(const struct viewport *viewport, struct encoding encoding, vec4 rgba);
