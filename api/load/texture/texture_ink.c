#include "api/load/texture/texture_ink.h"

#include "renderer/ink/ink.h"

static const double THINNEST_PEN = 0.1, LARGEST_LENGTH = 4096;

static bool read_options(struct field object, struct ink_options *options, struct error *err) {
    static const char *const paces[] = {"natural", "recorded", "uniform", NULL};
    int pace = options->pace;
    bool ok =
        field_number(field_member(object, "pen_width"), THINNEST_PEN, LARGEST_LENGTH,
                     &options->pen_width, err) &&
        field_number(field_member(object, "padding"), 0, LARGEST_LENGTH, &options->padding, err) &&
        field_choice(field_member(object, "timing"), paces, &pace, err) &&
        field_bool(field_member(object, "reverse"), &options->reverse, err);
    options->pace = pace;
    return ok;
}

bool texture_ink_build(struct field object, const char *const *keys, ink_reader *read,
                       const struct texture_context *context, struct texture *texture,
                       struct error *err) {
    struct ink_options options = ink_defaults(context->limits, context->warnings);
    options.width = context->width;
    options.height = context->height;
    struct drawing drawing = {0};
    bool ok = field_object(object, keys, err) && read_options(object, &options, err) &&
              read(object, context, &drawing, err) && ink_render(&drawing, &options, texture, err);
    drawing_release(&drawing);
    return ok || field_blame(field_member(object, keys[0]), err);
}

bool texture_ink_direction(struct field object, bool *right_to_left, struct error *err) {
    static const char *const directions[] = {"ltr", "rtl", NULL};
    int direction = 0;
    bool ok = field_choice(field_member(object, "direction"), directions, &direction, err);
    *right_to_left = direction == 1;
    return ok;
}
