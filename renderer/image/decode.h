/* Picture files to images. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/image/image.h"

/* Decodes a PNG, JPEG, WebP, BMP or TIFF file, known by its bytes, upright and with its values
 * unchanged. 16-bit PNGs keep their depth. One of more than `max_pixels` is refused from its
 * header. */
bool decode_image(struct bytes file, int64_t max_pixels, struct image *image, struct error *err);

/* Whether the file's compression has changed its pixels. */
bool decode_is_lossy(struct bytes file);
