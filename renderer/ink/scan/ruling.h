/* The printed lines of a page. */
#pragma once

#include "renderer/ink/mask.h"

/* Rubs out the printed lines of ruled or squared paper, except where ink crosses them, and raises
 * `darkest` to their contrast. Contrast under `grain` is bare paper. */
bool ruling_erase(struct mask *contrast, int grain, int *darkest, struct error *err);
