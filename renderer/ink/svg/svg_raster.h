/* What a browser would paint of an SVG's handwriting. The rasteriser is given a copy of the file
 * that holds what the reader has decided, and spells out the CSS that librsvg does not know. */
#pragma once

#include "renderer/ink/svg/svg_figure.h"

/* Part of the page, and how many pixels it gets to a unit. */
struct svg_view {
    struct box box;
    double scale;
};

/* All of `box`, at `side` pixels along its longer side. */
struct svg_view svg_view_of(struct box box, int side);

struct rect svg_view_area(struct svg_view view);

/* From the page's units to the view's pixels. */
struct affine svg_view_map(struct svg_view view);

/* `paper` is painted where the reader takes a fill for paper. Without it, the file's images are
 * painted too. */
bool svg_raster(struct svg_tree *tree, const struct svg_figures *figures, struct svg_view view,
                const struct color *paper, struct image *image, struct error *err);
