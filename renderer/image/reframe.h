/* Cropping and rotating. Each replaces the image's pixels, and leaves them after a failure. */
#pragma once

#include "renderer/image/image.h"

/* What fills the corners that a rotation adds. */
enum reframe_corners {
    CORNERS_CLEAR,
    CORNERS_EXTENDED /* the usual colour of the nearby edge, so that no new edge shows */
};

/* `part` lies inside the image. */
bool reframe_crop(struct image *image, struct rect part, struct error *err);

/* The size that holds all of the image once it is rotated. */
struct rect reframe_rotated_size(const struct image *image, double degrees);

/* Clockwise. Quarter turns keep the pixels as they are. */
bool reframe_rotate(struct image *image, double degrees, enum reframe_corners corners,
                    struct error *err);
