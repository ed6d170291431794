#include "renderer/output/lzw.h"

#include "renderer/output/hash.h"
#include "renderer/output/put.h"

#include <string.h>

enum { CODE_BITS = LZW_CODE_BITS, CODE_LIMIT = 1 << CODE_BITS, BLOCK_SIZE = 255 };

/* A slot holds a string's key above its code, or 0. This gives the key's slot or a free one. */
static uint32_t *find_slot(struct lzw *lzw, uint32_t key) {
    uint32_t at = hash_word(key, LZW_SLOT_BITS);
    while (lzw->slots[at] && lzw->slots[at] >> CODE_BITS != key)
        at = (at + 1) % COUNT_OF(lzw->slots);
    return &lzw->slots[at];
}

static size_t count_zeros(const uint8_t *bytes, size_t most) {
    static const uint8_t zeros[16];
    size_t count = 0;
    while (count + sizeof zeros <= most && memcmp(bytes + count, zeros, sizeof zeros) == 0)
        count += sizeof zeros;
    while (count < most && !bytes[count])
        count++;
    return count;
}

/* Writes codes for indices from `at` until they end or the table is full, then the code that says
 * which. Returns how far it came. */
static size_t put_codes(struct lzw *lzw, struct bytes indices, size_t at, int depth,
                        struct bit_writer *bits) {
    memset(lzw->slots, 0, sizeof lzw->slots);
    uint32_t clear = 1U << depth, next_code = clear + 2;
    int width = depth + 1;
    size_t most_zeros = 1;
    for (; at < indices.size && next_code < CODE_LIMIT; next_code++) {
        /* Most of a picture is unchanged, which is 0. Such a run needs no search. */
        size_t zeros = count_zeros(indices.data + at, LESSER(indices.size - at, most_zeros));
        uint32_t code = zeros ? lzw->zeros[zeros] : indices.data[at];
        at += GREATER(zeros, 1);
        if (zeros == most_zeros && at < indices.size && !indices.data[at])
            lzw->zeros[++most_zeros] = (uint16_t)next_code;
        for (; at < indices.size; at++) {
            uint32_t key = code << 8 | indices.data[at], *slot = find_slot(lzw, key);
            if (!*slot) {
                *slot = key << CODE_BITS | next_code;
                break;
            }
            code = *slot % CODE_LIMIT;
        }
        put_bits(bits, code, width);
        if (next_code == 1U << width)
            width++;
    }
    put_bits(bits, at < indices.size ? clear : clear + 1, width);
    return at;
}

void lzw_put(struct lzw *lzw, struct bytes indices, int depth, struct buffer *out) {
    buffer_clear(&lzw->codes);
    struct bit_writer bits = {.out = &lzw->codes};
    put_bits(&bits, 1U << depth, depth + 1); /* decoders expect a clear code first */
    for (size_t at = 0; at < indices.size;)
        at = put_codes(lzw, indices, at, depth, &bits);
    put_last_bits(&bits);
    out->failed |= lzw->codes.failed;

    put_little(out, depth, 1);
    struct bytes codes = buffer_bytes(&lzw->codes), block;
    do { /* an empty block ends them */
        bytes_split(&codes, LESSER(codes.size, BLOCK_SIZE), &block);
        put_little(out, block.size, 1);
        buffer_append(out, block.data, block.size);
    } while (block.size);
}

void lzw_release(struct lzw *lzw) {
    buffer_release(&lzw->codes);
}
