#include "renderer/image/image.h"

#include "renderer/base/memory.h"
#include "renderer/image/half.h"

#include <stdlib.h>
#include <string.h>

bool image_create(struct image *image, int width, int height, int depth, struct error *err) {
    *image = (struct image){.width = width, .height = height, .depth = depth};
    if (!memory_claim(image_size(image), err))
        return false;
    image->pixels = calloc(image_size(image), 1);
    return image->pixels || fail_memory(err);
}

void image_release(struct image *image) {
    free(image->pixels);
    *image = (struct image){0};
}

struct color image_get(const struct image *image, int x, int y) {
    const uint8_t *narrow = image_pixel(image, x, y);
    const uint16_t *wide = image_pixel(image, x, y);
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = image->depth == 8    ? narrow[i] / 255.0F
                      : image->depth == 16 ? wide[i] / 65535.0F
                                           : half_to_float(wide[i]);
    return (struct color){channels[0], channels[1], channels[2], channels[3]};
}

void image_set(struct image *image, int x, int y, struct color color) {
    uint8_t *narrow = image_pixel(image, x, y);
    uint16_t *wide = image_pixel(image, x, y);
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) {
        if (image->depth == 8)
            narrow[i] = color_to_byte(channels[i]);
        else if (image->depth == IMAGE_HALF)
            wide[i] = half_from_float(channels[i]);
        else
            wide[i] = (uint16_t)lrintf(CLAMPED(channels[i], 0, 1) * 65535);
    }
}

VECTORISED static void narrow_channels(const uint16_t *from, size_t count, uint8_t *restrict to) {
    for (size_t i = 0; i < count; i++)
        to[i] = (uint8_t)((from[i] + 128U) / 257);
}

bool image_convert(const struct image *from, int depth, struct image *to, struct error *err) {
    if (!image_create(to, from->width, from->height, depth, err))
        return false;
    if (depth == from->depth)
        memcpy(to->pixels, from->pixels, image_size(to));
    else if (depth == 8 && from->depth == 16)
        narrow_channels(from->pixels, image_size(to), to->pixels);
    else
        for (int y = 0; y < from->height; y++)
            for (int x = 0; x < from->width; x++)
                image_set(to, x, y, image_get(from, x, y));
    return true;
}

bool image_narrow(struct image *image, struct error *err) {
    if (image->depth != 16)
        return true;
    struct image deep = *image;
    bool ok = image_convert(&deep, 8, image, err);
    image_release(&deep);
    return ok;
}

void image_decode_srgb(struct image *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            struct color c = image_get(image, x, y);
            image_set(image, x, y,
                      (struct color){color_to_linear(c.r), color_to_linear(c.g),
                                     color_to_linear(c.b), c.a});
        }
}
