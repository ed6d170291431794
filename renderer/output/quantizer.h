/* A GIF's palette: learnt from frames, then used to map pixels. Pixels are opaque, or all zero.
 * Index 0 is the transparent one. Start from {0}. */
#pragma once

#include "renderer/output/hash.h"
#include "renderer/output/output.h"
#include "renderer/output/palette.h"

enum { QUANTIZER_CACHE_BITS = 14 };

struct quantizer {
    struct palette palette;
    double usual_error; /* the mean squared distance of the pixels learnt from */

    bool overflowed;        /* the pixels have more colours than `palette` could take */
    struct palette grounds; /* these stay exact */
    struct buffer samples;  /* of struct sample */
    /* |pixel - colour|^2, less |pixel|^2, is linear in the pixel. These are its terms for each
     * colour, times PALETTE_MAX and with the index added: the least sum names the nearest. */
    struct distance_terms {
        int32_t constant[PALETTE_MAX], factors[3][PALETTE_MAX];
    } terms;
    struct match {
        uint32_t pixel;
        uint32_t index : 8, error : 24;
    } cache[1 << QUANTIZER_CACHE_BITS];
};

void quantizer_learn(struct quantizer *quantizer, const struct frame *frame);

/* Ends the learning. All colours are exact if they fit; else the grounds and the most common are.
 */
bool quantizer_settle(struct quantizer *quantizer, struct error *err);

/* The nearest colour, and its squared distance. */
struct match quantizer_search(const struct quantizer *quantizer, uint32_t pixel);

/* The same, by way of the cache. */
static inline struct match quantizer_match(struct quantizer *quantizer, uint32_t pixel) {
    if (!pixel)
        return (struct match){0};
    struct match *match = &quantizer->cache[hash_word(pixel, QUANTIZER_CACHE_BITS)];
    if (match->pixel != pixel)
        *match = quantizer_search(quantizer, pixel);
    return *match;
}

/* Leaves it as it was at the start. */
void quantizer_release(struct quantizer *quantizer);
