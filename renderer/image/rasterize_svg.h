/* SVG drawings as pixels, through librsvg. It reads no file that a drawing names, and leaves out
 * <text>, as Godot does. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/image/image.h"

/* Loading librsvg takes as long as the rest of the program does, so it waits for the first drawing.
 * Call this before the process loses the right to open libraries. */
void rasterize_svg_preload(void);

bool rasterize_svg_is_svg(struct bytes file);

/* Whether it is an SVG with a <text> element, which is not drawn. */
bool rasterize_svg_has_text(struct bytes file);

/* At its width and height in CSS pixels, or else those of its viewBox, times `scale`; in 8 bits.
 * More than `max_pixels` is refused. */
bool rasterize_svg(struct bytes file, double scale, int64_t max_pixels, struct image *image,
                   struct error *err);
