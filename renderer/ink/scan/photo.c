#include "renderer/ink/scan/photo.h"

#include "renderer/ink/scan/histogram.h"

#include <stdlib.h>

/* More than this adds only grain. */
enum { MOST_PIXELS = 4000000 };

/* The mean of a block of pixels, as seen on white, and their mean alpha. */
static void average_block(const struct image *image, struct rect block, struct photo *photo,
                          size_t index) {
    unsigned sums[CHANNELS] = {0}, count = (unsigned)rect_area(block);
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++) {
            const void *pixel = image_pixel(image, x, y);
            unsigned values[CHANNELS];
            for (int c = 0; c < CHANNELS; c++)
                values[c] = image->depth == 8 ? ((const uint8_t *)pixel)[c]
                                              : ((const uint16_t *)pixel)[c] >> 8U;
            for (int c = RED; c <= BLUE; c++)
                sums[c] += 255 - (255 - values[c]) * values[ALPHA] / 255;
            sums[ALPHA] += values[ALPHA];
        }
    for (int c = 0; c < CHANNELS; c++)
        photo->of[c].values[index] = (uint8_t)(sums[c] / GREATER(count, 1));
}

static bool split(const struct image *image, struct photo *photo, struct error *err) {
    int factor = (int)ceil(sqrt((double)image->width * image->height / MOST_PIXELS));
    struct rect area = rect_in_blocks((struct rect){0, 0, image->width, image->height}, factor);
    for (int c = 0; c < CHANNELS; c++)
        if (!mask_create(&photo->of[c], area, err))
            return false;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++) {
            struct rect block = {x * factor, y * factor, LESSER(factor, image->width - x * factor),
                                 LESSER(factor, image->height - y * factor)};
            average_block(image, block, photo, mask_index(&photo->of[0], x, y));
        }
    return true;
}

bool photo_is_ink_on_clear(const struct photo *photo) {
    struct histogram alpha = histogram_of(&photo->of[ALPHA]), solid = {0};
    size_t size = rect_area(photo->of[ALPHA].area), opaque = histogram_count(&alpha, 224);
    if (opaque > size - size / 20)
        return false;
    for (size_t i = 0; i < size; i++)
        solid.counts[photo->of[GREEN].values[i]] += photo->of[ALPHA].values[i] == 255;
    int usual = histogram_quantile(&solid, 0, 0.5);
    return opaque < size / 8 || usual < 140 || usual - histogram_quantile(&solid, 0, 0.002) < 50;
}

/* Of all channels, since a coloured pen may match its paper in any one. */
static int brightness(const struct photo *photo, size_t i) {
    return photo->of[RED].values[i] + photo->of[GREEN].values[i] + photo->of[BLUE].values[i];
}

/* Chalk, or a dark theme: a dark picture whose details are lighter than their surroundings. */
static bool is_light_on_dark(const struct photo *photo) {
    const struct mask *green = &photo->of[GREEN];
    struct histogram histogram = histogram_of_middle(green);
    if (histogram_quantile(&histogram, 0, 0.5) > 110)
        return false;
    int reach = GREATER(green->area.width / 40, 1);
    int64_t balance = 0;
    for (int y = 0; y < green->area.height; y++)
        for (int x = reach; x < green->area.width - reach; x++) {
            size_t i = mask_index(green, x, y);
            int here = brightness(photo, i);
            int left = brightness(photo, i - reach), right = brightness(photo, i + reach);
            int64_t beyond = here - CLAMPED(here, LESSER(left, right), GREATER(left, right));
            balance += beyond * llabs(beyond);
        }
    return balance > 0;
}

bool photo_create(struct photo *photo, const struct image *image, struct error *err) {
    if (!split(image, photo, err))
        return false;
    if (!photo_is_ink_on_clear(photo) && is_light_on_dark(photo))
        for (int c = RED; c <= BLUE; c++)
            mask_invert(&photo->of[c]);
    return true;
}

void photo_release(struct photo *photo) {
    for (int c = 0; c < CHANNELS; c++)
        mask_release(&photo->of[c]);
}
