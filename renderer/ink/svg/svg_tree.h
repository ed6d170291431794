/* An SVG file's elements, with their styles. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"
#include "renderer/ink/geometry.h"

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
    SVG_PAINT_ORDER,
    SVG_INHERITED_COUNT,
    SVG_DISPLAY = SVG_INHERITED_COUNT,
    SVG_OPACITY,
    SVG_STOP_COLOR,
    SVG_TRANSFORM,
    SVG_TRANSFORM_ORIGIN,
    SVG_TRANSFORM_BOX,
    SVG_DASH_ARRAY,
    SVG_DASH_OFFSET,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_VECTOR_EFFECT,
    SVG_ANIMATION,
    SVG_ANIMATION_NAME,
    SVG_PROPERTY_COUNT
};

/* Where the reader departs from a browser, since it looks for handwriting. */
enum svg_decision { SVG_UNFILLED, SVG_GIVEN_PEN, SVG_PALE_FILL, SVG_LEFT_OUT, SVG_DECISION_COUNT };

struct svg_variable {
    const char *name, *value;
    const struct svg_variable *next; /* which it overrides */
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
    const struct svg_variable *variables;
    uint32_t from_variables; /* a bit for each property whose value had a var() */
    /* What the reader found, for the rasteriser. */
    int figures, decisions[SVG_DECISION_COUNT]; /* how many it draws, and of those are so */
    double stroke_width, scale; /* in its own units; and the page's to one of those */
    struct affine placing;      /* its transform, about its origin */
    bool is_placed;
};

/* Owns everything; start from {0}. */
struct svg_tree {
    struct arena arena;
    struct svg_node *root;
    struct buffer css;   /* the text of all <style> elements */
    struct buffer rules; /* that CSS as a screen takes it, once svg_style_apply() has run */
    struct buffer named; /* pointers to the nodes that have an id, sorted by it */
    int64_t work;        /* see svg_tree_spend() */
};

/* Reads no external entity. */
bool svg_tree_parse(struct svg_tree *tree, struct bytes file, struct error *err);
void svg_tree_release(struct svg_tree *tree);

/* Counts bytes that are gone over, since entities, <use> and selectors multiply them. */
bool svg_tree_spend(struct svg_tree *tree, size_t bytes, struct error *err);

/* The node that "#id" or "url(#id)" names, or NULL. */
struct svg_node *svg_tree_find(const struct svg_tree *tree, const char *reference);

/* NULL if it has none. */
char *svg_attribute(const struct svg_node *node, const char *name);

bool svg_is(const struct svg_node *node, const char *name);

/* Files that already animate hide their ink until its turn. */
bool svg_is_animated(const struct svg_node *node);

/* Fails with an error that shows where an attribute stops making sense. */
bool svg_fail_at(const struct svg_node *node, const char *attribute, const char *rest,
                 struct error *err);
