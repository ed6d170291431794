/* From the world's linear light to the picture: glow, tonemapping, adjustments and sRGB. */
#pragma once

#include "renderer/draw/draw_state.h"

struct post_options {
    const struct rect *areas; /* outside which the state's box holds only the background's colour */
    size_t area_count;
    bool is_encoded;    /* already, and only its samples need averaging */
    bool is_opaque;     /* all over */
    bool goes_over;     /* the viewport's background */
    bool premultiplies; /* else the result has straight alpha */
    bool spills;        /* there may be light where nothing covers the frame */
};

/* Replaces the state's target with an 8-bit one, and leaves that bound. Samples that are in a
 * texture are averaged on the way, if there is no glow. */
bool post_draw(struct draw_state *state, struct post_options options);
