/* CSS's custom properties. */
#pragma once

#include "renderer/ink/svg/svg_tree.h"

/* Appends `text` with each var() replaced by what `node` has for it, or else by its fallback. */
bool svg_variables_expand(struct svg_tree *tree, const struct svg_node *node, const char *text,
                          struct buffer *out, struct error *err);

/* Does so to the node's own style, once that and those of its ancestors are complete. */
bool svg_variables_apply(struct svg_tree *tree, struct svg_node *node, struct error *err);
