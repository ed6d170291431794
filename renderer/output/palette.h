/* Exact palettes, for pictures with few colours. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PALETTE_MAX = 256, PALETTE_SLOT_BITS = 11 };

/* Start from {0}. */
struct palette {
    int count;
    int most; /* colours that it may come to hold; 0 for PALETTE_MAX */
    uint8_t colors[PALETTE_MAX][4];
    uint16_t slots[1 << PALETTE_SLOT_BITS]; /* a hash table of index + 1 */
};

/* Writes each pixel's index, adding new colours in the order met. False once they do not fit. */
bool palette_index(struct palette *palette, const uint8_t *rgba, size_t count, uint8_t *indices);
