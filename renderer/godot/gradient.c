#include "renderer/godot/gradient.h"

bool gradient_of_resource(const struct resource *resource, struct gradient *gradient,
                          struct error *err) {
    /* With room to notice one too many. Godot leaves out a list that has its default. */
    double offsets[GRADIENT_MAX_STOPS + 1] = {0, 1};
    double colors[GRADIENT_MAX_STOPS + 1][4] = {{0, 0, 0, 1}, {1, 1, 1, 1}};
    size_t count = 2;
    if (resource_value(resource, "offsets"))
        count = resource_numbers(resource, "offsets", COUNT_OF(offsets), offsets);
    if (resource_value(resource, "colors"))
        count = resource_numbers(resource, "colors", 4 * COUNT_OF(colors), (double *)colors) / 4;
    if (count > GRADIENT_MAX_STOPS)
        return resource_fail(resource, err, ERR_LIMIT, "has more than %d points; remove some",
                             GRADIENT_MAX_STOPS);
    int mode = resource_int(resource, "interpolation_mode", GRADIENT_LINEAR);
    int space = resource_int(resource, "interpolation_color_space", SPACE_SRGB);
    *gradient = (struct gradient){.interpolation = CLAMPED(mode, GRADIENT_LINEAR, GRADIENT_CUBIC),
                                  .space = CLAMPED(space, SPACE_SRGB, SPACE_OKLAB)};
    for (size_t i = 0; i < GREATER(count, 1); i++) {
        const double *c = colors[i];
        gradient_add_stop(gradient, (float)offsets[i],
                          (struct color){(float)c[0], (float)c[1], (float)c[2], (float)c[3]});
    }
    return true;
}
