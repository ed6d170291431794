/* Ink that is known exactly, written in the order of marks that only roughly draw it. */
#pragma once

#include "renderer/ink/drawing.h"

/* Replaces the marks, which are in the scan's texels, with one for the scan. Its pen follows the
 * lines as far as they lie on ink; the rest is traced, shape by shape and then all that is left. */
bool guide_scan(struct drawing *drawing, bool right_to_left, struct error *err);
