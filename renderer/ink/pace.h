/* The speed of the pen along its way. */
#pragma once

#include "renderer/ink/path.h"

/* In the order of the `timing` option's names. */
enum pace { PACE_NATURAL, PACE_RECORDED, PACE_UNIFORM, PACE_UNSET };

/* Gives each point its time, from 0 and never falling. PACE_RECORDED keeps the times that are
 * there; the others take as long as a quick hand would, whatever the scale. */
bool pace_points(struct points points, enum pace pace, struct error *err);
