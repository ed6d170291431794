/* The vectors that noise picks from by the hash of a lattice point. */
#pragma once

enum { NOISE_SLOPE_COUNT = 128, NOISE_SCATTER_COUNT = 256 };

/* Evenly spread directions for gradient noise, three floats each. */
const float *noise_slopes(int dimensions);

/* Unit vectors in no order, for the points of cells and for warping. */
extern const float noise_scatter_2d[NOISE_SCATTER_COUNT][2];
extern const float noise_scatter_3d[NOISE_SCATTER_COUNT][3];
