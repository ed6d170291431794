/* The ways in which a PNG predicts a row's bytes, for reading and for writing. */
#pragma once

#include "renderer/base/macros.h"

#include <stdint.h>

enum row_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

static inline uint8_t png_distance(uint8_t a, uint8_t b) {
    return (uint8_t)(GREATER(a, b) - LESSER(a, b));
}

/* PNG's predictor, in bytes alone so that a vector holds many. If the corner lies between the
 * other two, its own distance is the difference of theirs; if not, it never wins. */
static inline uint8_t png_paeth(uint8_t left, uint8_t up, uint8_t corner) {
    uint8_t for_left = png_distance(up, corner), for_up = png_distance(left, corner);
    uint8_t between = (left < corner) != (up < corner);
    uint8_t for_corner = between ? png_distance(for_left, for_up) : 255;
    uint8_t nearer = for_left <= for_up ? left : up;
    return LESSER(for_left, for_up) <= for_corner ? nearer : corner;
}
