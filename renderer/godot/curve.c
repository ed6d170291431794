#include "renderer/godot/curve.h"

#include <cglm/cglm.h>

/* In "_data", each point is five items. */
enum { POSITION, LEFT_TANGENT, RIGHT_TANGENT, POINT_ITEMS = 5 };

static vec2s position(const struct variant *data, size_t point) {
    return variant_vec2(variant_item(data, point * POINT_ITEMS + POSITION), (vec2s){{0, 0}});
}

static float tangent(const struct variant *data, size_t point, int side) {
    return (float)variant_number(variant_item(data, point * POINT_ITEMS + side), 0);
}

float curve_sample(const struct resource *curve, float x) {
    const struct variant *data = resource_value(curve, "_data");
    size_t count = variant_length(data) / POINT_ITEMS, low = 0, high = count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(position(data, middle).x <= x ? &low : &high) = middle;
    }
    vec2s from = position(data, low), to = position(data, high);
    if (high == count || x <= from.x)
        return from.y;
    float third = (to.x - from.x) / 3;
    return glm_bezier((x - from.x) / (to.x - from.x), from.y,
                      from.y + third * tangent(data, low, RIGHT_TANGENT),
                      to.y - third * tangent(data, high, LEFT_TANGENT), to.y);
}

float curve_sample_baked(const struct resource *curve, float x) {
    double limits[] = {0, 1, 0, 1}; /* of its values, then of x */
    resource_numbers(curve, "_limits", COUNT_OF(limits), limits);
    float start = (float)limits[2], span = (float)(limits[3] - limits[2]);
    float steps = (float)GREATER(resource_int(curve, "bake_resolution", 100), 2) - 1;
    float at = fminf(fmaxf((x - start) / span, 0), 1) * steps, before = floorf(at);
    return glm_lerp(curve_sample(curve, start + span * before / steps),
                    curve_sample(curve, start + span * (before + 1) / steps), at - before);
}
