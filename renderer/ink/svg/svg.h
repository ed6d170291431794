#pragma once

#include "renderer/ink/drawing.h"

/* Adds the handwriting of an SVG file to a drawing, in document order.
 * `right_to_left` is for the tracer, which finds the way through filled shapes. */
bool svg_read(struct bytes file, bool right_to_left, struct drawing *drawing,
              struct warnings *warnings, struct error *err);
