/* Holds what the reader made of an SVG against what the rasteriser paints. */
#pragma once

#include "renderer/ink/svg/svg_figure.h"

/* What the ink is told from. */
struct svg_paper {
    struct color color;
    bool is_known; /* else all paint is ink */
};

/* Where the two agree, the drawing stays as it is. Else it becomes the painted ink, `side` texels
 * long, and its marks only say in which order that is written. */
bool svg_ink_settle(struct svg_tree *tree, const struct svg_figures *figures,
                    struct svg_paper paper, int side, bool right_to_left, struct drawing *drawing,
                    struct warnings *warnings, struct error *err);
