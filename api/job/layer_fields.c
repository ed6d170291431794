#include "api/job/layer_fields.h"

#include "api/field/animated_field.h"

enum { LONGEST_SECONDS = 1000000, FARTHEST_PIXEL = 1 << 20 };

static bool read_box(struct field field, const struct limits *limits, struct rect *box,
                     struct error *err) {
    double numbers[4] = {0};
    if (!field_present(field))
        return true;
    if (!field_numbers(field, 4, numbers, err))
        return false;
    double width = round(numbers[2]), height = round(numbers[3]);
    if (width < 1 || height < 1 || fmax(fabs(numbers[0]), fabs(numbers[1])) > FARTHEST_PIXEL)
        return field_refuse(field, "[x, y, width, height] in pixels, with sides of 1 or more", err);
    if (fmax(width, height) > (double)LESSER(limits->frame_side, FARTHEST_PIXEL) ||
        width * height > (double)limits->frame_pixels)
        return field_fail(field, err, ERR_LIMIT,
                          "is %.10g x %.10g; this server allows %lld pixels a side and %lld in all",
                          width, height, (long long)limits->frame_side,
                          (long long)limits->frame_pixels);
    *box = (struct rect){(int)round(numbers[0]), (int)round(numbers[1]), (int)width, (int)height};
    return true;
}

bool layer_fields_read(struct field object, const struct limits *limits, struct arena *arena,
                       struct job_layer *layer, struct error *err) {
    static const struct value_type share = {1, value_number, 0, 1};
    struct field duration = field_member(object, "duration");
    layer->is_visible = true;
    layer->length = !field_present(duration)          ? LAYER_TO_THE_END
                    : field_is_word(duration, "auto") ? LAYER_AUTO
                                                      : LAYER_GIVEN;
    return read_box(field_member(layer->job.root, "box"), limits, &layer->box, err) &&
           field_number(field_member(object, "start"), 0, LONGEST_SECONDS, &layer->start, err) &&
           (layer->length != LAYER_GIVEN ||
            field_number(duration, 0, LONGEST_SECONDS, &layer->duration, err)) &&
           animated_field_read(field_member(object, "opacity"), &share, &(double){1}, arena,
                               &layer->opacity, err) &&
           field_text(field_member(object, "name"), &layer->name, err) &&
           field_bool(field_member(object, "visible"), &layer->is_visible, err);
}
