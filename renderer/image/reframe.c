#include "renderer/image/reframe.h"

#include "renderer/base/macros.h"
#include "renderer/image/orientation.h"

#include <math.h>
#include <string.h>

bool reframe_crop(struct image *image, struct rect part, struct error *err) {
    struct image cropped;
    if (!image_create(&cropped, part.width, part.height, image->depth, err))
        return false;
    for (int y = 0; y < part.height; y++)
        memcpy(image_pixel(&cropped, 0, y), image_pixel(image, part.x, part.y + y),
               (size_t)part.width * image_pixel_size(image));
    image_release(image);
    *image = cropped;
    return true;
}

struct rect reframe_rotated_size(const struct image *image, double degrees) {
    static const double SLACK = 1e-3;
    double along = fabs(cos(degrees * M_PI / 180)), across = fabs(sin(degrees * M_PI / 180));
    return (struct rect){0, 0, (int)ceil(image->width * along + image->height * across - SLACK),
                         (int)ceil(image->width * across + image->height * along - SLACK)};
}

static float weight_of(struct color color) {
    return color.r + color.g + color.b + color.a;
}

/* The middle one of three pixels along the edge, which passes over a line that runs out there. */
static struct color edge_color(const struct image *image, int x, int y) {
    int apart = GREATER(image->width, image->height) / 40 + 1;
    bool is_beside = x < 0 || x >= image->width;
    struct color seen[3];
    for (int i = 0; i < 3; i++)
        seen[i] = image_get(image, CLAMPED(x + !is_beside * (i - 1) * apart, 0, image->width - 1),
                            CLAMPED(y + is_beside * (i - 1) * apart, 0, image->height - 1));
    bool first = weight_of(seen[0]) < weight_of(seen[1]);
    if (first == (weight_of(seen[1]) < weight_of(seen[2])))
        return seen[1];
    return first == (weight_of(seen[0]) < weight_of(seen[2])) ? seen[2] : seen[0];
}

/* Between four pixels, weighted by alpha so that the colour of clear ones does not bleed. */
static struct color sample(const struct image *image, double x, double y,
                           enum reframe_corners corners) {
    int left = (int)floor(x), top = (int)floor(y);
    struct color sum = {0};
    for (int v = top; v <= top + 1; v++)
        for (int u = left; u <= left + 1; u++) {
            bool inside = u >= 0 && v >= 0 && u < image->width && v < image->height;
            if (!inside && corners == CORNERS_EXTENDED)
                return edge_color(image, u, v);
            struct color own = inside ? image_get(image, u, v) : (struct color){0};
            float share = (float)((1 - fabs(x - u)) * (1 - fabs(y - v))) * own.a;
            sum = (struct color){sum.r + own.r * share, sum.g + own.g * share,
                                 sum.b + own.b * share, sum.a + share};
        }
    return sum.a > 0 ? (struct color){sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, sum.a} : sum;
}

bool reframe_rotate(struct image *image, double degrees, enum reframe_corners corners,
                    struct error *err) {
    static const int ORIENTATIONS[] = {1, 6, 3, 8};
    if (fmod(degrees, 90) == 0)
        return orientation_apply(image, ORIENTATIONS[((int)fmod(degrees, 360) / 90 + 4) % 4], err);
    struct rect size = reframe_rotated_size(image, degrees);
    struct image rotated;
    if (!image_create(&rotated, size.width, size.height, image->depth, err))
        return false;
    double along = cos(degrees * M_PI / 180), across = sin(degrees * M_PI / 180);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            double right = x - (size.width - 1) / 2.0, down = y - (size.height - 1) / 2.0;
            image_set(&rotated, x, y,
                      sample(image, (image->width - 1) / 2.0 + along * right + across * down,
                             (image->height - 1) / 2.0 + along * down - across * right, corners));
        }
    image_release(image);
    *image = rotated;
    return true;
}
