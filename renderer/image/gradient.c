#include "renderer/image/gradient.h"

#include "renderer/image/spline.h"

#include <cglm/mat3.h>

/* Björn Ottosson's Oklab, by columns: between linear light and the responses of the cones.
 * Lab is a linear mix of their cube roots, so those interpolate alike and stand in for it. */
static mat3 to_cones = {{0.4122214708F, 0.2119034982F, 0.0883024619F},
                        {0.5363325363F, 0.6806995451F, 0.2817188376F},
                        {0.0514459929F, 0.1073969566F, 0.6299787005F}};
static mat3 from_cones = {{4.0767416621F, -1.2684380046F, -0.0041960863F},
                          {-3.3077115913F, 2.6097574011F, -0.7034186147F},
                          {0.2309699292F, -0.3413193965F, 1.7076147010F}};

static void enter_space(enum gradient_space space, float *channels) {
    for (int i = 0; i < 3 && space != SPACE_SRGB; i++)
        channels[i] = color_to_linear(channels[i]);
    if (space == SPACE_OKLAB) {
        glm_mat3_mulv(to_cones, channels, channels);
        for (int i = 0; i < 3; i++)
            channels[i] = cbrtf(channels[i]);
    }
}

static struct color leave_space(enum gradient_space space, float *channels) {
    if (space == SPACE_OKLAB) {
        for (int i = 0; i < 3; i++)
            channels[i] *= channels[i] * channels[i];
        glm_mat3_mulv(from_cones, channels, channels);
    }
    for (int i = 0; i < 3 && space != SPACE_SRGB; i++)
        channels[i] = color_to_srgb(channels[i]);
    return (struct color){channels[0], channels[1], channels[2], channels[3]};
}

void gradient_add_stop(struct gradient *gradient, float offset, struct color color) {
    int place = gradient->count++;
    for (; place > 0 && gradient->stops[place - 1].offset > offset; place--)
        gradient->stops[place] = gradient->stops[place - 1];
    gradient->stops[place] = (struct gradient_stop){offset, {color.r, color.g, color.b, color.a}};
    enter_space(gradient->space, gradient->stops[place].channels);
}

static int count_stops_up_to(const struct gradient *gradient, float offset) {
    int low = 0, high = gradient->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (gradient->stops[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct color gradient_sample(const struct gradient *gradient, float offset) {
    int next = count_stops_up_to(gradient, offset);
    const struct gradient_stop *near[4]; /* two on each side */
    for (int i = 0; i < 4; i++)
        near[i] = &gradient->stops[CLAMPED(next - 2 + i, 0, gradient->count - 1)];
    float share = 0, channels[4];
    if (near[1] != near[2] && gradient->interpolation != GRADIENT_CONSTANT)
        share = (offset - near[1]->offset) / (near[2]->offset - near[1]->offset);
    for (int i = 0; i < 4; i++) {
        const float values[] = {near[0]->channels[i], near[1]->channels[i], near[2]->channels[i],
                                near[3]->channels[i]};
        channels[i] = gradient->interpolation == GRADIENT_CUBIC
                          ? spline_at(values, share)
                          : glm_lerp(values[1], values[2], share);
    }
    return leave_space(gradient->space, channels);
}

static double fill_offset(const struct gradient_fill *fill, double u, double v) {
    double x = u - fill->from[0], y = v - fill->from[1];
    double end_x = fill->to[0] - fill->from[0], end_y = fill->to[1] - fill->from[1];
    double along = x * end_x + y * end_y, length_squared = end_x * end_x + end_y * end_y;
    if (length_squared == 0)
        return 0;
    switch (fill->shape) {
    case FILL_RADIAL:
        return sqrt((x * x + y * y) / length_squared);
    case FILL_SQUARE:
        return fmax(fabs(x), fabs(y)) / fmax(fabs(end_x), fabs(end_y));
    default:
        return along / length_squared;
    }
}

static double repeated(enum fill_repeat repeat, double offset) {
    switch (repeat) {
    case FILL_REPEAT:
        return offset - floor(offset);
    case FILL_MIRROR:
        return fabs(remainder(offset, 2));
    default:
        return CLAMPED(offset, 0, 1);
    }
}

void gradient_paint(const struct gradient *gradient, const struct gradient_fill *fill,
                    struct image *image) {
    double last_x = GREATER(image->width - 1, 1), last_y = GREATER(image->height - 1, 1);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            double offset = repeated(fill->repeat, fill_offset(fill, x / last_x, y / last_y));
            image_set(image, x, y, gradient_sample(gradient, (float)offset));
        }
}
