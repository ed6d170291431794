#include "renderer/ink/svg/svg_syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void svg_skip(const char **cursor) {
    *cursor += strspn(*cursor, SVG_SPACE ",");
}

bool svg_number(const char **cursor, double *out) {
    svg_skip(cursor);
    const char *digits = *cursor + (**cursor == '-' || **cursor == '+');
    if (!isdigit((unsigned char)digits[digits[0] == '.']))
        return false;
    char *end = NULL;
    *out = strtod(*cursor, &end);
    if (!isfinite(*out))
        return false;
    *cursor = end;
    return true;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '%')
        length++;
    return length;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

/* Lengths come out in user units, angles in degrees, and percentages as shares of `whole`. */
static bool measure(const char **cursor, double whole, double *out) {
    static const struct {
        const char *name;
        double size;
    } units[] = {{"in", 96},          {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"pt", 96.0 / 72},
                 {"pc", 16},          {"em", 16},        {"rem", 16},       {"ex", 8},
                 {"rad", 180 / M_PI}, {"turn", 360}};
    if (!svg_number(cursor, out))
        return false;
    size_t length = word_length(*cursor);
    if (**cursor == '%')
        *out *= whole / 100;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (is_word(*cursor, length, units[i].name))
            *out *= units[i].size;
    *cursor += length;
    return true;
}

int svg_numbers(const char **cursor, int most, double *out) {
    int count = 0;
    while (count < most && measure(cursor, 1, &out[count]))
        count++;
    svg_skip(cursor);
    return count;
}

double svg_length(const char *text, double whole, double otherwise) {
    double length = 0;
    return text && measure(&text, whole, &length) ? length : otherwise;
}

static struct affine rotation(double degrees, struct point centre) {
    double cosine = cos(degrees * M_PI / 180), sine = sin(degrees * M_PI / 180);
    return affine_compose((struct affine){cosine, sine, -sine, cosine, centre.x, centre.y},
                          affine_place(1, point_scale(centre, -1)));
}

static bool make_transform(const char *name, size_t length, const double *v, int count,
                           struct affine *map) {
    if (is_word(name, length, "matrix") && count == 6)
        *map = (struct affine){v[0], v[1], v[2], v[3], v[4], v[5]};
    else if (is_word(name, length, "translate") || is_word(name, length, "translateX"))
        *map = affine_place(1, (struct point){v[0], v[1]});
    else if (is_word(name, length, "translateY"))
        *map = affine_place(1, (struct point){0, v[0]});
    else if (is_word(name, length, "scale"))
        *map = (struct affine){.a = v[0], .d = v[count > 1]};
    else if (is_word(name, length, "scaleX"))
        *map = (struct affine){.a = v[0], .d = 1};
    else if (is_word(name, length, "scaleY"))
        *map = (struct affine){.a = 1, .d = v[0]};
    else if (is_word(name, length, "rotate"))
        *map = rotation(v[0], (struct point){v[1], v[2]});
    else if (is_word(name, length, "skewX"))
        *map = (struct affine){1, 0, tan(v[0] * M_PI / 180), 1};
    else if (is_word(name, length, "skewY"))
        *map = (struct affine){1, tan(v[0] * M_PI / 180), 0, 1};
    else
        return false;
    return count > 0;
}

/* transforms := "none" | { name "(" numbers ")" } */
bool svg_transform(const char **cursor, struct affine *map) {
    for (svg_skip(cursor); **cursor && strcmp(*cursor, "none") != 0; svg_skip(cursor)) {
        size_t length = word_length(*cursor);
        const char *at = *cursor + length;
        svg_skip(&at);
        if (*at++ != '(')
            return false;
        double values[6] = {0};
        int count = svg_numbers(&at, COUNT_OF(values), values);
        struct affine next;
        if (*at != ')' || !make_transform(*cursor, length, values, count, &next))
            return false;
        *map = affine_compose(*map, next);
        *cursor = at + 1;
    }
    return true;
}

/* origin := place [ place ], where "top" and "bottom" are always y, and "left" and "right" x */
struct point svg_origin(const char *text, struct box box) {
    static const struct {
        const char *word;
        int axis;
        double share;
    } sides[] = {{"left", 0, 0}, {"right", 0, 1}, {"top", 1, 0}, {"bottom", 1, 1}};
    double size[] = {box_width(box), box_height(box)}, place[2] = {0};
    for (int i = 0; text && i < 2; i++)
        place[i] = size[i] / 2;
    for (int i = 0; text && i < 2; i++) {
        if (measure(&text, size[i], &place[i]))
            continue;
        size_t length = word_length(text);
        for (size_t s = 0; s < COUNT_OF(sides); s++)
            if (is_word(text, length, sides[s].word))
                place[sides[s].axis] = sides[s].share * size[sides[s].axis];
        text += length;
    }
    return (struct point){box.left + place[0], box.top + place[1]};
}

/* One channel of a colour given by hue, saturation and lightness; it peaks at `own_hue`. */
static float hsl_channel(const double *hsl, double own_hue) {
    double share = CLAMPED(2 - fabs(remainder(hsl[0] - own_hue, 360)) / 60, 0, 1);
    return (float)(hsl[2] + hsl[1] * fmin(hsl[2], 1 - hsl[2]) * (2 * share - 1));
}

struct color svg_color(const char *text) {
    struct color color = {0.5F, 0.5F, 0.5F, 1};
    const char *inside = strchr(text, '(');
    if (strcasecmp(text, "none") == 0)
        return (struct color){0};
    bool is_hsl = strncasecmp(text, "hsl", 3) == 0;
    if (!inside || (!is_hsl && strncasecmp(text, "rgb", 3) != 0)) {
        color_parse((struct bytes){(const uint8_t *)text, strlen(text)}, &color);
        return color;
    }
    double values[4] = {0, 0, 0, 1};
    inside++;
    for (int i = 0; i < 4 && measure(&inside, i < 3 && !is_hsl ? 255 : 1, &values[i]); i++)
        inside += strspn(inside, SVG_SPACE "/");
    if (is_hsl)
        return (struct color){hsl_channel(values, 0), hsl_channel(values, 120),
                              hsl_channel(values, 240), (float)values[3]};
    return (struct color){(float)values[0] / 255, (float)values[1] / 255, (float)values[2] / 255,
                          (float)values[3]};
}
