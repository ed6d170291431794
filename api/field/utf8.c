#include "api/field/utf8.h"

#include <utf8proc.h>

enum { BLOCK = 64 };

/* Most of a job is base64. With no early exit, the compiler checks a block in a few vectors. */
static bool is_ascii_block(const uint8_t *bytes) {
    uint8_t strays = 0;
    for (int i = 0; i < BLOCK; i++)
        strays |= (int8_t)bytes[i] <= 0;
    return !strays;
}

size_t utf8_valid_length(struct bytes text) {
    size_t at = 0;
    while (at < text.size && text.data[at]) {
        if (at % BLOCK == 0 && text.size - at >= BLOCK && is_ascii_block(text.data + at)) {
            at += BLOCK;
            continue;
        }
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length =
            utf8proc_iterate(text.data + at, (utf8proc_ssize_t)(text.size - at), &character);
        if (length < 0)
            break;
        at += (size_t)length;
    }
    return at;
}
