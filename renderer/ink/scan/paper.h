/* The paper of a scan: its colour, its lighting and where it ends. */
#pragma once

#include "renderer/ink/scan/photo.h"

/* Paints into an empty mask how much each texel stands out from the paper around it, whatever that
 * paper's colour and lighting; the table under it counts as bare paper. Gives the most that the
 * paper's own grain stands out, and the table's cells, which the caller releases. */
bool paper_contrast(const struct photo *photo, struct mask *contrast, int *grain,
                    struct mask *table, struct error *err);
