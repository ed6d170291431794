/* The textures whose pixels are written into the resource, as Images. */
#include "renderer/godot/texture_classes.h"
#include "renderer/image/half.h"
#include "renderer/image/slices.h"

#include <string.h>

enum number_kind { BYTES, HALVES, FLOATS, SHARED_EXPONENT };

static const struct format {
    const char *name;
    int channels;
    enum number_kind kind;
    bool is_grey; /* its second channel is alpha */
} formats[] = {
    {"Lum8", 1, BYTES, true},
    {"LumAlpha8", 2, BYTES, true},
    {"Red8", 1, BYTES},
    {"RedGreen", 2, BYTES},
    {"RGB8", 3, BYTES},
    {"RGBA8", 4, BYTES},
    {"RFloat", 1, FLOATS},
    {"RGFloat", 2, FLOATS},
    {"RGBFloat", 3, FLOATS},
    {"RGBAFloat", 4, FLOATS},
    {"RHalf", 1, HALVES},
    {"RGHalf", 2, HALVES},
    {"RGBHalf", 3, HALVES},
    {"RGBAHalf", 4, HALVES},
    {"RGBE9995", 3, SHARED_EXPONENT},
};

/* An Image resource. */
struct pixels {
    const char *format_name;
    const struct format *format; /* NULL for one that is not read */
    int width, height;
    bool has_mipmaps;
    struct bytes data;
};

static bool find_pixels(const struct texture_build *build, const struct variant *value,
                        struct pixels *pixels) {
    const struct resource *image = NULL;
    if (!resource_follow(build->assets, value, &image, build->err))
        return false;
    const struct variant *all = resource_value(image, "data"), *data = variant_member(all, "data");
    *pixels = (struct pixels){.format_name = variant_text(variant_member(all, "format"), "unknown"),
                              .width = variant_int(variant_member(all, "width"), 0),
                              .height = variant_int(variant_member(all, "height"), 0),
                              .has_mipmaps = variant_bool(variant_member(all, "mipmaps"), false)};
    if (variant_is(data, VARIANT_BYTES))
        pixels->data = (struct bytes){data->bytes, data->count};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i].name, pixels->format_name) == 0)
            pixels->format = &formats[i];
    return true;
}

static bool take_numbers(struct bytes *data, const struct format *format, float numbers[4]) {
    uint8_t bytes[4] = {0};
    uint16_t halves[4] = {0};
    uint32_t word = 0;
    size_t count = (size_t)format->channels;
    if (format->kind == FLOATS)
        return bytes_take(data, numbers, count * sizeof *numbers);
    bool ok = format->kind == BYTES    ? bytes_take(data, bytes, count)
              : format->kind == HALVES ? bytes_take(data, halves, count * sizeof *halves)
                                       : bytes_take(data, &word, sizeof word);
    for (size_t i = 0; i < count; i++)
        numbers[i] = format->kind == BYTES    ? (float)bytes[i] / 255
                     : format->kind == HALVES ? half_to_float(halves[i])
                                              : ldexpf(word >> 9 * i & 511, (int)(word >> 27) - 24);
    return ok;
}

static bool read_layer(const struct texture_build *build, struct pixels pixels, int layer) {
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++) {
            float n[4] = {0, 0, 0, 1};
            if (!take_numbers(&pixels.data, pixels.format, n))
                return resource_fail(build->resource, build->err, ERR_BAD_FILE,
                                     "has an Image with too little data for %d x %d pixels",
                                     pixels.width, pixels.height);
            struct color grey = {n[0], n[0], n[0], pixels.format->channels == 2 ? n[1] : 1};
            image_set(&build->texture->image, x, layer * pixels.height + y,
                      pixels.format->is_grey ? grey : (struct color){n[0], n[1], n[2], n[3]});
        }
    return true;
}

static bool is_alike(const struct pixels *a, const struct pixels *b) {
    return a->format == b->format && a->width == b->width && a->height == b->height;
}

/* The layers are those `images` that are like the first: a 3D texture's mipmaps follow them. */
static bool build_from_images(const struct texture_build *build, const struct variant *images,
                              int count) {
    struct texture *texture = build->texture;
    struct pixels first = {0}, next;
    int layers = 0;
    for (; layers < count; layers++) {
        if (!find_pixels(build, &images[layers], layers ? &next : &first))
            return false;
        if (layers && !is_alike(&first, &next))
            break;
    }
    if (first.data.size == 0)
        return build_placeholder(build);
    if (!first.format) {
        resource_warn(build->resource, build->assets->warnings,
                      "is not drawn: its Image is in the format %s; save it as a PNG",
                      first.format_name);
        return true;
    }
    if (!slices_check(texture->shape, first.width, first.height, layers, build->err))
        return texture_build_blame(build);
    texture->is_linear = first.format->channels < 3;
    texture->mipmaps = first.has_mipmaps || layers < count ? MIPMAPS_AVERAGED : MIPMAPS_NONE;
    bool ok = texture_build_image(build, first.width, first.height, layers,
                                  first.format->kind == BYTES ? 8 : IMAGE_HALF, 1);
    for (int layer = 0; ok && layer < layers; layer++)
        ok = find_pixels(build, &images[layer], &next) && read_layer(build, next, layer);
    return ok;
}

bool build_image_texture(const struct texture_build *build) {
    const struct variant *image = resource_value(build->resource, "image");
    return build_from_images(build, image, image != NULL);
}

bool build_layered_texture(const struct texture_build *build) {
    const struct variant *images = resource_value(build->resource, "_images");
    return build_from_images(build, variant_item(images, 0), (int)variant_length(images));
}
