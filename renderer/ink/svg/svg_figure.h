/* What an SVG paints, before it is known which of that is handwriting. */
#pragma once

#include "renderer/ink/drawing.h"
#include "renderer/ink/svg/svg_tree.h"

struct svg_figure {
    struct span outline;
    struct clip clip;
    struct color fill, stroke; /* transparent where there is none */
    double radius;             /* of the stroke */
    bool even_odd;
};

/* Start from {0}, and release `list`. */
struct svg_figures {
    struct buffer list;
    struct box page; /* BOX_ALL if the file gives no size */
};

/* Lists the visible figures in the order of painting. Their outlines are added to `path`. */
bool svg_figures_collect(struct svg_tree *tree, struct path *path, struct svg_figures *figures,
                         struct warnings *warnings, struct error *err);
