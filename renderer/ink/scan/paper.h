#pragma once

#include "renderer/ink/scan/photo.h"

/* Paints into an empty mask how much each texel stands out from the paper around it, whatever that
 * paper's colour and lighting; the table under it counts as bare paper. Gives the most that the
 * paper's own grain stands out. */
bool paper_contrast(const struct photo *photo, struct mask *contrast, int *grain,
                    struct error *err);
