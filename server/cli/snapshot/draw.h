/* Draws a snapshot's files, as many at once as there are workers. */
#pragma once

#include "server/cli/snapshot/out_folder.h"
#include "server/cli/snapshot/snapshot.h"

/* Writes each entry's pictures, and notes in it what came of it. A file that cannot be drawn is no
 * failure here. */
bool draw_entries(struct snapshot *snapshot, struct out_folder *out, struct error *err);
