#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

/* Gives the file of the first picture that an SVG embeds; `picture` stays empty if there is none.
 * Many converters "make an SVG" by only wrapping one. */
bool svg_picture_find(struct bytes file, struct buffer *picture, struct error *err);
