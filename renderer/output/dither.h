/* Floyd-Steinberg dithering to a GIF's palette. */
#pragma once

#include "renderer/output/quantizer.h"

/* Chooses `indices` anew for the pixels that are not all zero. Those whose colour the palette has
 * stay exact, so that flat ground takes no specks from its neighbours. `errors` is scratch. */
bool dither_indices(struct quantizer *quantizer, const uint8_t *rgba, struct rect area,
                    uint8_t *indices, struct buffer *errors);
