/* The options `crop` and `rotate`, which images and scans share. */
#pragma once

#include "api/field/field.h"
#include "renderer/image/reframe.h"

#define REFRAME_KEYS "crop", "rotate"

/* Crops and then rotates a decoded image, as `object` says. */
bool texture_reframe(struct field object, enum reframe_corners corners, int64_t max_pixels,
                     struct image *image, struct error *err);
