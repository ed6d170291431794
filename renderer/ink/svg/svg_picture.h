/* The pictures that an SVG embeds. */
#pragma once

#include "renderer/ink/svg/svg_figure.h"

/* Gives them as the page shows them; `picture` stays empty if it shows none. */
bool svg_picture_read(struct svg_tree *tree, const struct svg_figures *figures, int64_t most_pixels,
                      struct image *picture, struct warnings *warnings, struct error *err);
