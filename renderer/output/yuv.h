/* The piece of a video: a frame as BT.709 Y'CbCr 4:2:0 of limited range, plane after plane.
 * Its sides are padded to what the codecs take, by repeating the last column and row. */
#pragma once

#include "renderer/output/format.h"

/* Borrows its planes. Chroma has half the width and height. */
struct yuv {
    int width, height;
    const uint8_t *luma, *blue, *red;
    const uint8_t *alpha; /* NULL if it is opaque */
};

/* Even, and at least one H.264 macroblock. */
static inline int yuv_side(int side) {
    return GREATER(side + side % 2, 16);
}

/* One lays the frame on the matte. The other adds a plane for alpha, if there is any. */
bool yuv_pack_opaque(struct packer *packer, const struct output_plan *plan,
                     const struct frame *frame, struct buffer *piece, struct error *err);
bool yuv_pack_with_alpha(struct packer *packer, const struct output_plan *plan,
                         const struct frame *frame, struct buffer *piece, struct error *err);

bool yuv_unpack(const struct output_plan *plan, struct bytes piece, struct yuv *yuv,
                struct error *err);
