/* Handwriting from an SVG file. */
#pragma once

#include "renderer/ink/drawing.h"

struct svg_options {
    bool right_to_left;   /* for the tracer, which finds the way through filled shapes */
    bool keep_order;      /* even of filled letters that look jumbled */
    int side;             /* the texture's longer one, or 0 */
    int64_t image_pixels; /* the most in a picture that it embeds */
    int raster_side;      /* at which its paint is looked at; 0 to follow `side` */
};

/* Adds its handwriting to a drawing, in document order. Many converters "make an SVG" by only
 * wrapping a picture: then `picture` is that, as the file places it, and the drawing stays empty.
 * Release `picture` after a failure too. */
bool svg_read(struct bytes file, struct svg_options options, struct drawing *drawing,
              struct image *picture, struct warnings *warnings, struct error *err);
