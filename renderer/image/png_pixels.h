/* The pixels of the commonest PNGs, which have 8 bits a channel and are not interlaced. With
 * ISA-L's inflate, they take about half of libpng's time. */
#pragma once

#include "renderer/image/decoders.h"

struct png_layout {
    int channels;            /* 1, 3 or 4 */
    uint8_t palette[256][4]; /* for one channel */
};

/* Fills the decoding's image. `chunks` are the file's, from its first IDAT on. */
bool png_pixels_read(struct decoding *decoding, const struct png_layout *layout,
                     struct bytes chunks);
