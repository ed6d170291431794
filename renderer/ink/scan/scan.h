/* A photo or scan of handwriting. */
#pragma once

#include "renderer/ink/drawing.h"

/* Separates the ink from its paper, and makes it the drawing's scan. */
bool scan_read(const struct image *image, bool right_to_left, struct drawing *drawing,
               struct warnings *warnings, struct error *err);
