/* What an SVG paints, before it is known which of that is handwriting. */
#pragma once

#include "renderer/ink/drawing.h"
#include "renderer/ink/svg/svg_tree.h"

struct svg_figure {
    struct span outline;
    struct clip clip;
    struct color fill, stroke; /* transparent where there is none */
    double radius;             /* of the stroke */
    bool even_odd, strokes_first;
    bool is_masked; /* so it may show much less than its outline */
    struct svg_node *node;
};

struct svg_figures {
    struct buffer list;
    struct buffer mask_lines; /* marks, for the lines that masks are drawn with */
    struct box page;          /* BOX_ALL if the file gives no size */
    struct point size;        /* of the viewport, even so */
    bool is_cut;              /* its ink, at the viewport's edge */
    struct box pictures;      /* around the images that it shows */
    bool has_altered_picture; /* one is turned, stretched or cut, or there are several */
};

/* Lists the visible figures in the order of painting. Their outlines are added to `path`. */
bool svg_figures_collect(struct svg_tree *tree, struct path *path, struct svg_figures *figures,
                         struct warnings *warnings, struct error *err);

void svg_figures_release(struct svg_figures *figures);
