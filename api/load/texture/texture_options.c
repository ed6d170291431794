#include "api/load/texture/texture_options.h"

bool texture_options_open(struct field object, const char *const *keys,
                          struct texture_options *options, struct error *err) {
    if (!field_object(object, keys, err))
        return false;
    *options = (struct texture_options){object, field_member(object, keys[0])};
    if (!field_expand(options->source, err))
        return false;
    if (!cJSON_IsObject(options->source.value))
        return true;
    const char *const *own_keys = keys + 1 + COUNT_OF(((const char *[]){TEXTURE_COMMON_KEYS}));
    for (const char *const *key = own_keys; *key; key++)
        if (field_present(field_member(object, *key)) &&
            field_present(field_member(options->source, *key)))
            return field_fail(field_member(object, *key), err, ERR_BAD_VALUE,
                              "is also given inside %s; keep one of the two", keys[0]);
    return field_object(options->source, own_keys, err);
}

struct field texture_option(const struct texture_options *options, const char *key) {
    struct field inside = field_member(options->source, key);
    return field_present(inside) ? inside : field_member(options->beside, key);
}

bool texture_main_option(const struct texture_options *options, const char *key,
                         struct field *option, struct error *err) {
    *option = texture_option(options, key);
    if (cJSON_IsObject(options->source.value) || cJSON_IsTrue(options->source.value) ||
        field_is_word(options->source, "true"))
        return true;
    if (field_present(*option))
        return field_fail(*option, err, ERR_BAD_VALUE, "is also given as %s; keep one of the two",
                          options->source.path);
    *option = options->source;
    return true;
}

bool texture_options_create_image(const struct texture_options *options,
                                  const struct texture_context *context, const int size[2],
                                  double cost, struct texture *texture, struct error *err) {
    const struct limits *limits = context->limits;
    struct field width_field = texture_option(options, "width");
    struct field height_field = texture_option(options, "height");
    int width = size[0], height = size[1];
    if (!field_present(width_field) && !field_present(height_field) && context->width &&
        context->height) {
        width = context->width;
        height = context->height;
    }
    if (!field_int(width_field, 1, (int)limits->frame_side, &width, err) ||
        !field_int(height_field, 1, (int)limits->frame_side, &height, err))
        return false;
    int layers = texture_layers(texture);
    double allowed = floor((double)limits->image_pixels / cost / layers);
    if ((double)width * height > allowed)
        return field_fail(options->source, err, ERR_LIMIT,
                          "is %d x %d pixels; this server allows %.0f in %s%s", width, height,
                          allowed, layers > 1 ? "each slice" : "all",
                          cost > 1 ? " with so many octaves" : "");
    return image_create(&texture->image, width, height * layers, 8, err);
}

static bool is_pair(struct field field) {
    return cJSON_IsArray(field.value) && cJSON_GetArraySize(field.value) == 2;
}

/* stop := COLOUR | [OFFSET, COLOUR] | {"offset": OFFSET, "color": COLOUR} */
static bool read_stop(struct field stop, double offset, struct gradient *gradient,
                      struct error *err) {
    static const char *const keys[] = {"offset", "color", NULL};
    struct field offset_field = {0}, color_field = stop;
    if (is_pair(stop)) {
        offset_field = field_child(stop, stop.value->child, 0);
        color_field = field_child(stop, stop.value->child->next, 1);
    } else if (cJSON_IsObject(stop.value)) {
        if (!field_object(stop, keys, err))
            return false;
        offset_field = field_member(stop, "offset");
        color_field = field_member(stop, "color");
    }
    struct color color = {0};
    if (!field_present(color_field))
        return field_refuse(color_field, "a colour", err);
    if (!field_number(offset_field, 0, 1, &offset, err) || !field_color(color_field, &color, err))
        return false;
    gradient_add_stop(gradient, (float)offset, color);
    return true;
}

static bool read_stops(struct field stops, struct gradient *gradient, struct error *err) {
    if (!field_present(stops)) {
        gradient_add_stop(gradient, 0, (struct color){0, 0, 0, 1});
        gradient_add_stop(gradient, 1, (struct color){1, 1, 1, 1});
        return true;
    }
    if (!field_array(stops, err))
        return false;
    int count = cJSON_GetArraySize(stops.value), index = 0;
    if (count == 0 || count > GRADIENT_MAX_STOPS)
        return field_fail(stops, err, ERR_BAD_VALUE, "has %d stops; give 1 to %d", count,
                          GRADIENT_MAX_STOPS);
    for (cJSON *stop = stops.value->child; stop; stop = stop->next, index++)
        if (!read_stop(field_child(stops, stop, index), (double)index / GREATER(count - 1, 1),
                       gradient, err))
            return false;
    return true;
}

bool texture_options_gradient(const struct texture_options *options, struct gradient *gradient,
                              struct error *err) {
    static const char *const modes[] = {"linear", "constant", "cubic", NULL};
    static const char *const spaces[] = {"srgb", "linear_srgb", "oklab", NULL};
    int mode = GRADIENT_LINEAR, space = SPACE_SRGB;
    struct field stops;
    if (!field_choice(texture_option(options, "interpolation_mode"), modes, &mode, err) ||
        !field_choice(texture_option(options, "interpolation_color_space"), spaces, &space, err) ||
        !texture_main_option(options, "stops", &stops, err))
        return false;
    *gradient = (struct gradient){.interpolation = mode, .space = space};
    return read_stops(stops, gradient, err);
}
