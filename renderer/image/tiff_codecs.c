#include "renderer/image/tiff_codecs.h"

#include "renderer/image/bits.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

bool tiff_copy(struct bytes packed, struct tiff_block block) {
    return bytes_take(&packed, block.data, block.size);
}

bool tiff_unpack_bits(struct bytes packed, struct tiff_block block) {
    enum { NOTHING = 128 };
    for (size_t done = 0; done < block.size;) {
        uint8_t head, value;
        if (!bytes_take(&packed, &head, 1))
            return false;
        if (head == NOTHING)
            continue;
        size_t count = LESSER(head < NOTHING ? head + 1U : 257U - head, block.size - done);
        if (head < NOTHING ? !bytes_take(&packed, block.data + done, count)
                           : !bytes_take(&packed, &value, 1))
            return false;
        if (head > NOTHING)
            memset(block.data + done, value, count);
        done += count;
    }
    return true;
}

/* Each code stands for bytes that are already out: one code's string, and the first of the next. */
bool tiff_unpack_lzw(struct bytes packed, struct tiff_block block) {
    enum { CLEAR = 256, END, FIRST, CODES = 4096 };
    struct {
        size_t start, size;
    } strings[CODES];
    unsigned next = FIRST;
    for (size_t done = 0, bit = 0; done < block.size;) {
        int width = next < 512 ? 9 : next < 1024 ? 10 : next < 2048 ? 11 : 12;
        unsigned code = bits_at(packed, bit, width);
        bit += (size_t)width;
        if (bit > 8 * packed.size || code == END || code >= next)
            return false;
        if (code == CLEAR) {
            next = FIRST;
            continue;
        }
        size_t size = code < CLEAR ? 1 : LESSER(strings[code].size, block.size - done);
        for (size_t i = 0; i < size; i++)
            block.data[done + i] =
                code < CLEAR ? (uint8_t)code : block.data[strings[code].start + i];
        if (next < CODES) {
            strings[next].start = done;
            strings[next++].size = size + 1;
        }
        done += size;
    }
    return true;
}

bool tiff_inflate(struct bytes packed, struct tiff_block block) {
    struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = (uint8_t *)packed.data;
    state.avail_in = (uint32_t)packed.size;
    state.next_out = block.data;
    state.avail_out = (uint32_t)block.size;
    return isal_inflate(&state) >= 0 && state.total_out == block.size;
}
