/* From the world's linear light to the picture: glow, tonemapping, adjustments and sRGB. */
#pragma once

#include "renderer/draw/draw_state.h"

struct post_options {
    bool goes_over;     /* the viewport's background */
    bool premultiplies; /* else the result has straight alpha */
    bool spills;        /* there may be light where nothing covers the frame */
};

/* Replaces the state's target with an 8-bit one, and leaves that bound. */
bool post_draw(struct draw_state *state, struct post_options options);
