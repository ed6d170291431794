/* What svg_figure.c, which walks the tree, shares with svg_paint.c, which makes figures. */
#pragma once

#include "renderer/ink/svg/svg_figure.h"

#include <string.h>

struct walker {
    struct svg_tree *tree;
    struct path *path;
    struct svg_figures *figures;
    struct warnings *warnings;
    struct error *err;
};

/* What an element takes over from those around it. */
struct context {
    const struct context *outer;
    struct svg_node *node;
    const char *style[SVG_INHERITED_COUNT];
    struct affine map;
    struct point viewport;
    struct clip clip;
    bool clip_is_box, clip_is_stencil; /* it fills all of its box, or little of it */
    double opacity;
    int depth;
    bool in_clip;   /* outlines are gathered, not painted */
    bool in_mask;   /* only lines are kept, for their order */
    bool is_masked; /* by what only the rasteriser applies */
};

static inline bool says(const char *value, const char *word) {
    return value && strcasecmp(value, word) == 0;
}

static inline bool is_box(struct points outline) {
    return points_area(outline) > 0.9999 * box_area(points_spine(outline));
}

/* Lists the context's element, whose outline is in the walker's path. */
bool svg_paint_figure(struct walker *walker, const struct context *context, struct span outline);

/* Notes a picture, which the page shows in `box`. */
void svg_paint_picture(struct walker *walker, const struct context *context, struct box box,
                       bool is_altered);
