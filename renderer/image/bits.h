/* Numbers out of the bytes of an image file. What lies past the end reads as 0. */
#pragma once

#include "renderer/base/buffer.h"

/* A whole number of up to four bytes. */
static inline uint32_t bits_number(struct bytes bytes, size_t at, int size, bool big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size && at + (size_t)size <= bytes.size; i++)
        number = number << 8U | bytes.data[at + (size_t)(big_endian ? i : size - 1 - i)];
    return number;
}

/* Up to 16 bits from bit `at`, where each byte's highest bit comes first. */
static inline unsigned bits_at(struct bytes bytes, size_t at, int count) {
    uint32_t window = 0;
    for (size_t i = at / 8; i < at / 8 + 3; i++)
        window = window << 8U | (i < bytes.size ? bytes.data[i] : 0);
    return window >> (24 - at % 8 - (size_t)count) & ((1U << count) - 1);
}
