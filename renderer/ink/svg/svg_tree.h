/* An SVG file's elements, with their styles. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

enum { SVG_MAX_ELEMENTS = 200000, SVG_MAX_DEPTH = 256 };

enum svg_property {
    SVG_FILL,
    SVG_STROKE,
    SVG_COLOR,
    SVG_FILL_OPACITY,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_FILL_RULE,
    SVG_CLIP_RULE,
    SVG_VISIBILITY,
    SVG_INHERITED_COUNT,
    SVG_DISPLAY = SVG_INHERITED_COUNT,
    SVG_OPACITY,
    SVG_TRANSFORM,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_VECTOR_EFFECT,
    SVG_ANIMATION,
    SVG_ANIMATION_NAME,
    SVG_PROPERTY_COUNT
};

struct svg_node {
    const char *name;
    char **attributes;                     /* names and values by turns, then NULL */
    const char *style[SVG_PROPERTY_COUNT]; /* its own, once svg_style_apply() has run; or NULL */
    const char *id, *classes;              /* or NULL */
    struct svg_node *parent, *first_child, *next_sibling;
    struct svg_node *next; /* in the file */
    size_t size;           /* of its attributes, in bytes */
    int line;
};

/* Owns everything; start from {0}. */
struct svg_tree {
    struct arena arena;
    struct svg_node *root;
    struct buffer css;   /* the text of all <style> elements */
    struct buffer named; /* pointers to the nodes that have an id, sorted by it */
    int64_t work;        /* see svg_tree_spend() */
};

/* Reads no external entity. */
bool svg_tree_parse(struct svg_tree *tree, struct bytes file, struct error *err);
void svg_tree_release(struct svg_tree *tree);

/* Counts bytes that are gone over, since entities, <use> and selectors multiply them. */
bool svg_tree_spend(struct svg_tree *tree, size_t bytes, struct error *err);

/* The node that "#id" or "url(#id)" names, or NULL. */
const struct svg_node *svg_tree_find(const struct svg_tree *tree, const char *reference);

/* NULL if it has none. */
char *svg_attribute(const struct svg_node *node, const char *name);

bool svg_is(const struct svg_node *node, const char *name);

/* Fails with an error that shows where an attribute stops making sense. */
bool svg_fail_at(const struct svg_node *node, const char *attribute, const char *rest,
                 struct error *err);
