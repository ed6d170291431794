/* field_color(): a colour as a word or as an array. */
#include "api/field/field.h"

bool field_bright_color(struct field field, struct color *out, struct error *err) {
    if (!field_present(field) || color_parse(field_word(field), out))
        return true;
    if (!field_expand(field, err))
        return false;
    int count = cJSON_IsArray(field.value) ? cJSON_GetArraySize(field.value) : 0;
    if (count != 3 && count != 4)
        return field_refuse(field, "a colour: #rrggbb, #rrggbbaa, a CSS name, or 3 or 4 numbers",
                            err);
    double rgba[4] = {0, 0, 0, 1};
    if (!field_numbers(field, count, rgba, err))
        return false;
    *out = (struct color){(float)rgba[0], (float)rgba[1], (float)rgba[2], (float)rgba[3]};
    return true;
}

bool field_color(struct field field, struct color *out, struct error *err) {
    if (!field_present(field))
        return true;
    if (!field_bright_color(field, out, err))
        return false;
    const float channels[] = {out->r, out->g, out->b, out->a};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        if (channels[i] < 0 || channels[i] > 1)
            return field_fail(field, err, ERR_BAD_VALUE,
                              "has the channel %g; channels run from 0 to 1, not to 255",
                              channels[i]);
    return true;
}
