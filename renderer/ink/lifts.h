/* Finds where the pen was lifted, in a recording that holds all its strokes as one. */
#pragma once

#include "renderer/ink/recording.h"

/* Cuts it at points that only stand for a lift: (0, 0) or (-1, -1), far from the line. Says whether
 * there were any. */
bool lifts_cut_at_markers(struct recording *recording);

/* Likewise at jumps that are much longer than the steps around them. */
bool lifts_cut_at_jumps(struct recording *recording);
