/* Colours, and reading them as CSS writes them. */
#pragma once

#include "renderer/base/buffer.h"

#include <math.h>
#include <stdint.h>

/* sRGB with straight alpha, where 1 is full. */
struct color {
    float r, g, b, a;
};

/* #rgb, #rgba, #rrggbb, #rrggbbaa, a CSS name or "transparent", in any case. */
bool color_parse(struct bytes word, struct color *out);

static inline float color_to_linear(float srgb) {
    return srgb < 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

static inline float color_to_srgb(float linear) {
    return linear < 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

static inline uint8_t color_to_byte(float channel) {
    return (uint8_t)lrintf(fminf(fmaxf(channel, 0), 1) * 255);
}
