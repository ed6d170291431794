/* Finds the sheet in a photo: the smooth stretch of one colour that holds the picture's middle. */
#pragma once

#include "renderer/ink/scan/photo.h"

/* Paints 255 into an empty mask of cells wherever there is no sheet. The mask goes on past the
 * picture by `reach`, and a gap in the sheet of up to twice that is taken for ink. */
bool sheet_find(const struct photo *photo, int reach, struct mask *outside, struct error *err);
