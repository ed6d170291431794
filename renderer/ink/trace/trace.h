/* The tracer, which scans, filled SVG and outline fonts share. */
#pragma once

#include "renderer/ink/mask.h"

/* Adds to `strokes` a guess at how the ink of `mask` was written: its centre lines, with the ink's
 * half-width as their radius, line by line in reading direction and straight on through crossings.
 */
bool trace_mask(const struct mask *mask, bool right_to_left, struct path *strokes,
                struct error *err);
