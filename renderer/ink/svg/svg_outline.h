/* The geometry of SVG's paths and basic shapes. */
#pragma once

#include "renderer/ink/path.h"
#include "renderer/ink/svg/svg_tree.h"

/* Adds the outline of a <path> or a basic shape, in its own coordinates; other elements add
 * nothing. Percentages are of `viewport`. */
bool svg_outline_add(const struct svg_node *node, struct point viewport, struct path *path,
                     struct error *err);
