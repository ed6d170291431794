/* Sizing the texture, and placing the handwriting in it. */
#pragma once

#include "renderer/ink/ink.h"

/* Places the drawing in a texture, as large as its padding and scale allow, and moves its points
 * there. Lines get the pen width of `options`, if that has one. */
bool framing_fit(struct drawing *drawing, const struct ink_options *options,
                 struct framing *framing, struct error *err);
