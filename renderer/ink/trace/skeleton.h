/* Ink thinned to lines one texel wide. */
#pragma once

#include "renderer/ink/mask.h"

struct skeleton {
    struct mask lines; /* 1 on a line. It has an empty border, so all of those have 8 neighbours. */
    int32_t *paper;    /* for each texel, the index of the nearest one that has no ink */
    int around[8];     /* from an index to its neighbours', clockwise from the one above */
};

/* Release it after a failure too. */
bool skeleton_create(struct skeleton *skeleton, const struct mask *ink, struct error *err);
void skeleton_release(struct skeleton *skeleton);

/* Bit k is set if neighbour k is on a line. */
unsigned skeleton_neighbours(const struct skeleton *skeleton, int index);

/* A texel's centre, with half the ink's width there. */
struct pen_point skeleton_point(const struct skeleton *skeleton, int index);
