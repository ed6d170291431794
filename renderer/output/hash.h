/* The hash of the encoders' tables. */
#pragma once

#include <stdint.h>

/* A slot in a table of 2^bits, by Fibonacci hashing. */
static inline uint32_t hash_word(uint32_t word, int bits) {
    return word * 0x9e3779b1U >> (32 - bits);
}
