/* The width of a stroke along its way. */
#pragma once

#include "renderer/ink/path.h"

/* Varies the width of strokes that came with no pressure or speed, as a hand would: wider where
 * it slows for a bend, tapering where it lands and lifts. `shading`, from 0 to 1, also swells the
 * downstrokes, like a flexible nib. */
bool nib_shape(struct points points, double letter_size, double shading, struct error *err);
