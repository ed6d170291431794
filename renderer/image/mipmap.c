#include "renderer/image/mipmap.h"

static int halved(int side) {
    return GREATER(side / 2, 1);
}

static int layer_height(const struct texture *texture) {
    return texture->image.height / texture_layers(texture);
}

int mipmap_last_level(const struct texture *texture) {
    int side = GREATER(texture->image.width, layer_height(texture));
    return ilogb(GREATER(side, texture->shape == SAMPLER_3D ? texture->layers : 1));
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

/* No byte stands for 0, so every normal has a length. */
VECTORISED static void normalize_bytes(uint8_t *pixel, int count) {
    for (int i = 0; i < count; i++, pixel += 4) {
        float x = pixel[0] - 127.5F, y = pixel[1] - 127.5F, z = pixel[2] - 127.5F;
        float scale = 127.5F / sqrtf(x * x + y * y + z * z);
        pixel[0] = (uint8_t)(x * scale + 128);
        pixel[1] = (uint8_t)(y * scale + 128);
        pixel[2] = (uint8_t)(z * scale + 128);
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
    if (level->mipmaps == MIPMAPS_OF_NORMALS && from->depth == 8)
        normalize_bytes(image_pixel(&next->image, 0, row), next->image.width);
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
