#include "api/load/texture/texture_options.h"

#define FILL_KEYS "fill", "fill_from", "fill_to", "fill_repeat"

static bool read_fill(const struct texture_options *options, struct gradient_fill *fill,
                      struct error *err) {
    static const char *const shapes[] = {"linear", "radial", "square", NULL};
    static const char *const repeats[] = {"none", "repeat", "mirror", NULL};
    int shape = FILL_LINEAR, repeat = FILL_ONCE;
    *fill = (struct gradient_fill){.to = {1, 0}};
    if (!field_choice(texture_option(options, "fill"), shapes, &shape, err) ||
        !field_choice(texture_option(options, "fill_repeat"), repeats, &repeat, err) ||
        !field_numbers(texture_option(options, "fill_from"), 2, fill->from, err) ||
        !field_numbers(texture_option(options, "fill_to"), 2, fill->to, err))
        return false;
    fill->shape = shape;
    fill->repeat = repeat;
    if (hypot(fill->to[0] - fill->from[0], fill->to[1] - fill->from[1]) < 1e-6)
        return field_fail(texture_option(options, "fill_to"), err, ERR_BAD_VALUE,
                          "is the same point as fill_from; give the gradient a length");
    return true;
}

/* Godot has one class for a row of colours and another for a filled area. */
static bool is_area(const struct texture_options *options) {
    static const char *const keys[] = {"height", FILL_KEYS};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (field_present(texture_option(options, keys[i])))
            return true;
    return false;
}

bool texture_from_gradient(struct field object, const struct texture_context *context,
                           struct texture *texture, struct error *err) {
    static const char *const keys[] = {
        "gradient", TEXTURE_COMMON_KEYS, GRADIENT_KEYS, FILL_KEYS, "width", "height", NULL};
    static const int row_size[] = {256, 1}, area_size[] = {64, 64};
    struct texture_options options;
    struct gradient gradient;
    struct gradient_fill fill;
    if (!texture_options_open(object, keys, &options, err) ||
        !texture_options_gradient(&options, &gradient, err) || !read_fill(&options, &fill, err) ||
        !texture_options_create_image(&options, context, is_area(&options) ? area_size : row_size,
                                      1, texture, err))
        return false;
    texture->mipmaps = MIPMAPS_NONE;
    gradient_paint(&gradient, &fill, &texture->image);
    return true;
}
