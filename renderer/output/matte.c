#include "renderer/output/matte.h"

void matte_apply(struct color matte, uint8_t *rgba, size_t count) {
    if (matte.a <= 0)
        matte = (struct color){1, 1, 1, 1};
    const uint8_t behind[] = {color_to_byte(matte.r), color_to_byte(matte.g),
                              color_to_byte(matte.b)};
    for (const uint8_t *end = rgba + count * 4; rgba < end; rgba += 4) {
        int alpha = rgba[3];
        for (int i = 0; alpha < 255 && i < 3; i++)
            rgba[i] = (uint8_t)((rgba[i] * alpha + behind[i] * (255 - alpha) + 127) / 255);
        rgba[3] = 255;
    }
}
