#include "renderer/image/mipmap.h"

static int halved(int side) {
    return GREATER(side / 2, 1);
}

static int layer_height(const struct texture *texture) {
    return texture->image.height / texture_layers(texture);
}

bool mipmap_is_last(const struct texture *level) {
    return level->image.width == 1 && layer_height(level) == 1 &&
           (level->shape != SAMPLER_3D || level->layers <= 1);
}

/* Alternate bytes of a texel are summed together, each with 16 bits of room. */
VECTORISED static void halve_bytes(const uint32_t *upper, const uint32_t *lower, size_t count,
                                   uint32_t *restrict out) {
    const uint32_t mask = 0x00ff00ff, half = 0x00020002;
    for (size_t x = 0; x < count; x++) {
        uint32_t a = upper[2 * x], b = upper[2 * x + 1], c = lower[2 * x], d = lower[2 * x + 1];
        uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
        uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
        out[x] = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
    }
}

/* Row `y` of `to` from `count` rows of `from`, which may repeat. */
static void halve_any(const struct image *from, const int *rows, int count, struct image *to,
                      int y) {
    float weight = 0.5F / (float)count;
    for (int x = 0; x < to->width; x++) {
        struct color sum = {0};
        for (int i = 0; i < 2 * count; i++) {
            struct color c = image_get(from, LESSER(2 * x + i % 2, from->width - 1), rows[i / 2]);
            sum = (struct color){sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight,
                                 sum.a + c.a * weight};
        }
        image_set(to, x, y, sum);
    }
}

static void normalize_row(struct image *image, int y) {
    for (int x = 0; x < image->width; x++) {
        struct color c = image_get(image, x, y);
        float r = c.r - 0.5F, g = c.g - 0.5F, b = c.b - 0.5F;
        float length = sqrtf(r * r + g * g + b * b), scale = length > 0 ? 0.5F / length : 0;
        image_set(image, x, y,
                  (struct color){r * scale + 0.5F, g * scale + 0.5F, b * scale + 0.5F, c.a});
    }
}

static void halve_row(const struct texture *level, struct texture *next, int row) {
    const struct image *from = &level->image;
    int height = layer_height(level), layer = row / halved(height), y = row % halved(height);
    bool halves_layers = next->layers < level->layers;
    int upper = (halves_layers ? 2 * layer : layer) * height + 2 * y, lower = upper + (height > 1);
    if (from->depth == 8 && from->width > 1 && !halves_layers)
        halve_bytes(image_pixel(from, 0, upper), image_pixel(from, 0, lower),
                    (size_t)next->image.width, image_pixel(&next->image, 0, row));
    else
        halve_any(from, (int[]){upper, lower, upper + height, lower + height},
                  halves_layers ? 4 : 2, &next->image, row);
    if (level->mipmaps == MIPMAPS_OF_NORMALS)
        normalize_row(&next->image, row);
}

bool mipmap_next(const struct texture *level, struct texture *next, struct error *err) {
    int layers = level->shape == SAMPLER_3D ? halved(level->layers) : texture_layers(level);
    *next = (struct texture){.shape = level->shape, .layers = layers, .mipmaps = level->mipmaps};
    if (!image_create(&next->image, halved(level->image.width),
                      halved(layer_height(level)) * layers, level->image.depth, err))
        return false;
    for (int row = 0; row < next->image.height; row++)
        halve_row(level, next, row);
    return true;
}
