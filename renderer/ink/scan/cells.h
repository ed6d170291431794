/* A picture at a coarse scale, for judging its paper: masks whose texels stand for square cells. */
#pragma once

#include "renderer/ink/mask.h"

/* Along a picture. A mask may have as many again beyond its edges. */
enum { CELLS_MOST = 700 };

/* In texels, for a picture of this area. */
static inline int cells_side(struct rect picture) {
    return (GREATER(picture.width, picture.height) + CELLS_MOST - 1) / CELLS_MOST;
}

/* Gives each cell the mean of its texels. Cells beyond the picture repeat those at its edge. */
void cells_average(struct mask *cells, const struct mask *picture);

/* Give each cell the largest, or the smallest, value within `reach` cells along each axis. */
void cells_dilate(struct mask *cells, int reach);
void cells_erode(struct mask *cells, int reach);

enum { CELL_WALL, CELL_OPEN, CELL_FLOODED };

/* Spreads CELL_FLOODED through every CELL_OPEN that it can reach. */
bool cells_flood(struct mask *cells, struct error *err);

/* Floods each stretch of CELL_OPEN that has at least this many cells, and walls up the others. */
bool cells_flood_large(struct mask *cells, int least, struct error *err);
