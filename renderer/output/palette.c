#include "renderer/output/palette.h"

#include "renderer/output/frame.h"
#include "renderer/output/hash.h"

enum { BLOCK = 16 };

/* The pixel's index, or -1 if it is new and the palette is full. */
static inline int find_or_add(struct palette *palette, uint32_t pixel) {
    uint32_t slot = hash_word(pixel, PALETTE_SLOT_BITS);
    for (; palette->slots[slot]; slot = (slot + 1) % COUNT_OF(palette->slots))
        if (pixel_load(palette->colors[palette->slots[slot] - 1]) == pixel)
            return palette->slots[slot] - 1;
    if (palette->count == (palette->most ? palette->most : PALETTE_MAX))
        return -1;
    memcpy(palette->colors[palette->count], &pixel, 4);
    palette->slots[slot] = (uint16_t)++palette->count;
    return palette->count - 1;
}

static inline bool is_flat(const uint8_t *rgba, uint32_t pixel) {
    uint32_t difference = 0;
#pragma GCC unroll 1
    for (int i = 0; i < BLOCK; i++)
        difference |= pixel_load(rgba + i * 4) ^ pixel;
    return !difference;
}

VECTORISED bool palette_index(struct palette *palette, const uint8_t *rgba, size_t count,
                              uint8_t *indices) {
    for (size_t at = 0; at < count;) {
        uint32_t pixel = 0;
        int index = 0;
        for (size_t end = LESSER(at + BLOCK, count); at < end; at++) {
            pixel = pixel_load(rgba + at * 4);
            if ((index = find_or_add(palette, pixel)) < 0)
                return false;
            indices[at] = (uint8_t)index;
        }
        for (; at + BLOCK <= count && is_flat(rgba + at * 4, pixel); at += BLOCK)
            memset(indices + at, index, BLOCK);
    }
    return true;
}
