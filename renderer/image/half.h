/* IEEE 754 half floats, in which images hold light that may pass 1. */
#pragma once

#include <math.h>
#include <stdint.h>

enum { HALF_SIGN = 0x8000, HALF_ONE = 0x3c00, HALF_MAX = 65504 };

/* A half's bits are those of a float 2^112 times smaller, less 13 at the low end. */
union half_bits {
    float value;
    uint32_t bits;
};

static inline float half_to_float(uint16_t half) {
    union half_bits small = {.bits = (uint32_t)(half & ~HALF_SIGN) << 13};
    return small.value * (half & HALF_SIGN ? -0x1p112F : 0x1p112F);
}

/* The nearest finite one. */
static inline uint16_t half_from_float(float value) {
    float size = fabsf(value);
    union half_bits small = {(size < HALF_MAX ? size : size > 0 ? HALF_MAX : 0) * 0x1p-112F};
    return (uint16_t)((small.bits + 0x1000) >> 13 | (value < 0 ? HALF_SIGN : 0));
}
