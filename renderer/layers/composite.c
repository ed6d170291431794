#include "renderer/layers/composite.h"

#include <string.h>

/* Each weight is a share of 255 of the pixel that its colour covers. */
static void weigh(uint8_t *under, float under_weight, const uint8_t *over, float over_weight) {
    float alpha = under_weight + over_weight, share = alpha > 0 ? over_weight / alpha : 0;
    for (int c = 0; c < 3; c++)
        under[c] = (uint8_t)((float)under[c] + (float)(over[c] - under[c]) * share + 0.5F);
    under[3] = (uint8_t)(alpha + 0.5F);
    if (!under[3])
        memset(under, 0, 4);
}

void composite_over(uint8_t *under, const uint8_t *over, size_t count, float opacity) {
    for (; count; count--, under += 4, over += 4) {
        if (!over[3])
            continue;
        float weight = (float)over[3] * opacity;
        if (weight >= 255)
            memcpy(under, over, 4);
        else
            weigh(under, (float)under[3] * (1 - weight / 255), over, weight);
    }
}

void composite_mix(uint8_t *under, const uint8_t *over, size_t count, float opacity) {
    if (opacity >= 1) {
        memcpy(under, over, count * 4);
        return;
    }
    for (; count; count--, under += 4, over += 4)
        weigh(under, (float)under[3] * (1 - opacity), over, (float)over[3] * opacity);
}
