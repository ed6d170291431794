/* The order of an SVG's filled letters. */
#pragma once

#include "renderer/ink/drawing.h"

/* Tracers and editors store filled letters in any order. If a drawing is a line of them that keeps
 * going back, this puts its marks in reading order, with a warning. */
bool svg_order_letters(struct drawing *drawing, bool right_to_left, struct warnings *warnings,
                       struct error *err);
