/* The common part of CSS. What it misses, svg_ink.h catches. */
#pragma once

#include "renderer/ink/svg/svg_tree.h"

extern const char *const svg_property_names[SVG_PROPERTY_COUNT];

/* Fills in each node's style from its attributes, the style sheets and its `style`, in rising
 * order of weight. Selectors may name elements, classes and ids, and ancestors likewise. */
bool svg_style_apply(struct svg_tree *tree, struct error *err);
