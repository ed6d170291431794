/* Where a 2D texture is transparent, which lets drawing skip work. */
#pragma once

#include "renderer/image/texture.h"

enum { COVERAGE_CELL = 4 };

struct coverage {
    bool is_opaque, is_empty;
    int least_red, most_red; /* among the most opaque texels, in 8 bits */
    int columns, rows;
    /* For each square of COVERAGE_CELL texels a side, whether any of them has alpha. */
    uint8_t cells[];
};

/* Fills texture->coverage, unless that has been done. */
bool coverage_find(struct texture *texture, struct error *err);
