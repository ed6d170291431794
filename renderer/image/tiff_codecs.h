/* The compressions of TIFF files. Each fills all of a block, or gives false for damaged data. */
#pragma once

#include "renderer/base/buffer.h"

/* A strip or a tile, unpacked. It starts as zeros. */
struct tiff_block {
    uint8_t *data;
    size_t size, row_size;
    int width;
};

typedef bool tiff_codec(struct bytes packed, struct tiff_block block);

tiff_codec tiff_copy, tiff_unpack_bits, tiff_unpack_lzw, tiff_inflate;

/* The fax codes, for one bit a pixel: rows of runs, group 3 without and with rows that refer to
 * the one above, and group 4. */
tiff_codec tiff_unpack_runs, tiff_unpack_group3, tiff_unpack_group3_2d, tiff_unpack_group4;
