#include "renderer/image/coverage.h"

static unsigned channel_at(const struct image *image, int x, int y, int channel) {
    const void *pixel = image_pixel(image, x, y);
    if (image->depth == 8)
        return ((const uint8_t *)pixel)[channel] * 257U;
    if (image->depth == 16)
        return ((const uint16_t *)pixel)[channel];
    struct color color = image_get(image, x, y);
    return color_to_byte(channel ? color.a : color.r) * 257U;
}

static void survey(const struct image *image, struct coverage *coverage) {
    unsigned least_alpha = 65535, most_alpha = 0;
    for (int y = 0; y < image->height; y++) {
        uint8_t *cells = coverage->cells + (size_t)(y / COVERAGE_CELL) * coverage->columns;
        for (int x = 0; x < image->width; x++) {
            unsigned alpha = channel_at(image, x, y, 3);
            least_alpha = LESSER(least_alpha, alpha);
            if (!alpha)
                continue;
            cells[x / COVERAGE_CELL] = 1;
            int red = (int)(channel_at(image, x, y, 0) >> 8);
            if (alpha > most_alpha) {
                most_alpha = alpha;
                coverage->least_red = coverage->most_red = red;
            } else if (alpha == most_alpha) {
                coverage->least_red = LESSER(coverage->least_red, red);
                coverage->most_red = GREATER(coverage->most_red, red);
            }
        }
    }
    coverage->is_opaque = least_alpha == 65535;
    coverage->is_empty = most_alpha == 0;
}

bool coverage_find(struct texture *texture, struct error *err) {
    if (texture->coverage)
        return true;
    int columns = (texture->image.width + COVERAGE_CELL - 1) / COVERAGE_CELL;
    int rows = (texture->image.height + COVERAGE_CELL - 1) / COVERAGE_CELL;
    texture->coverage = calloc(1, sizeof *texture->coverage + (size_t)columns * (size_t)rows);
    if (!texture->coverage)
        return fail_memory(err);
    *texture->coverage = (struct coverage){.columns = columns, .rows = rows};
    survey(&texture->image, texture->coverage);
    return true;
}
