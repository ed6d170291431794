#include "api/load/texture/texture_reframe.h"

#include <inttypes.h>
#include <math.h>

static bool crop(struct field field, struct image *image, struct error *err) {
    if (!field_present(field))
        return true;
    double given[4] = {0};
    if (!field_numbers(field, 4, given, err))
        return false;
    /* Croppers in browsers give fractions. */
    double left = round(given[0]), right = round(given[0] + given[2]);
    double top = round(given[1]), bottom = round(given[1] + given[3]);
    if (!(left >= 0 && left < right && right <= image->width && top >= 0 && top < bottom &&
          bottom <= image->height))
        return field_fail(field, err, ERR_BAD_VALUE,
                          "must be [x, y, width, height] of a part of the picture, which is %d x "
                          "%d pixels when upright",
                          image->width, image->height);
    return reframe_crop(
        image, (struct rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)}, err);
}

bool texture_reframe(struct field object, enum reframe_corners corners, int64_t max_pixels,
                     struct image *image, struct error *err) {
    struct field rotate = field_member(object, "rotate");
    double degrees = 0;
    if (!field_number(rotate, -360, 360, &degrees, err) ||
        !crop(field_member(object, "crop"), image, err))
        return false;
    struct rect size = reframe_rotated_size(image, degrees);
    if (rect_area(size) > (size_t)max_pixels)
        return field_fail(rotate, err, ERR_LIMIT,
                          "makes the image %d x %d pixels; this server allows %" PRId64 " in all",
                          size.width, size.height, max_pixels);
    return reframe_rotate(image, degrees, corners, err);
}
