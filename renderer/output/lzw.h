/* GIF's LZW compression. */
#pragma once

#include "renderer/base/buffer.h"

enum { LZW_CODE_BITS = 12, LZW_SLOT_BITS = 15 };

/* Scratch memory: a hash table of strings, each a known string and one more index. */
struct lzw {
    uint32_t slots[1 << LZW_SLOT_BITS];
    uint16_t zeros[1 << LZW_CODE_BITS]; /* the codes of the strings that are all 0, by length */
    struct buffer codes;
};

/* Appends a GIF image's data for one or more indices of `depth` bits, from 2 to 8.
 * If memory runs out, `out` is marked as failed. */
void lzw_put(struct lzw *lzw, struct bytes indices, int depth, struct buffer *out);
void lzw_release(struct lzw *lzw);
