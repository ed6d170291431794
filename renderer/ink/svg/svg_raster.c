#include "renderer/ink/svg/svg_raster.h"

#include "renderer/image/rasterize_svg.h"
#include "renderer/ink/svg/svg_style.h"
#include "renderer/ink/svg/svg_syntax.h"
#include "renderer/ink/svg/svg_variables.h"

#include <stdio.h>
#include <string.h>

/* Of the view's longer side. The reader draws even the finest line, and so must the rasteriser. */
static const double THINNEST_LINE = 1.0 / 600;

struct copier {
    struct svg_tree *tree;
    const struct svg_figures *figures;
    const struct color *paper;
    double thinnest; /* in the page's units */
    struct buffer out, value;
    struct error *err;
};

/* What holds for an element because of those around it. */
struct surroundings {
    bool is_animated, in_mask;
};

struct svg_view svg_view_of(struct box box, int side) {
    double scale = side / fmax(box_width(box), box_height(box));
    box.right = box.left + fmax(ceil(box_width(box) * scale - 1e-6), 1) / scale;
    box.bottom = box.top + fmax(ceil(box_height(box) * scale - 1e-6), 1) / scale;
    return (struct svg_view){box, scale};
}

struct rect svg_view_area(struct svg_view view) {
    return (struct rect){0, 0, (int)lrint(box_width(view.box) * view.scale),
                         (int)lrint(box_height(view.box) * view.scale)};
}

struct affine svg_view_map(struct svg_view view) {
    return affine_place(view.scale,
                        point_scale((struct point){view.box.left, view.box.top}, -view.scale));
}

static void add_escaped(struct buffer *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "<>&\"");
        buffer_append(out, text, plain);
        text += plain;
        if (*text)
            buffer_printf(out, "&#%d;", *text++);
    }
}

static bool add_expanded(struct copier *copier, const struct svg_node *node, const char *text) {
    buffer_clear(&copier->value);
    if (!svg_variables_expand(copier->tree, node, text, &copier->value, copier->err))
        return false;
    add_escaped(&copier->out, buffer_text(&copier->value));
    return true;
}

/* Whether the reader decided so for each figure that the element draws: <use> may make many. */
static bool is_decided(const struct svg_node *node, enum svg_decision decision) {
    return node->figures && node->decisions[decision] == node->figures;
}

/* These are attributes, so that any style sheet overrides them. */
static void add_defaults(struct copier *copier, const struct svg_node *node, bool is_dashed) {
    if (is_decided(node, SVG_UNFILLED) && !svg_attribute(node, "fill"))
        buffer_append_text(&copier->out, " fill=\"none\"");
    if (is_decided(node, SVG_GIVEN_PEN) && !svg_attribute(node, "stroke"))
        buffer_append_text(&copier->out, " stroke=\"black\"");
    if (is_decided(node, SVG_GIVEN_PEN) && !svg_attribute(node, "stroke-width"))
        buffer_printf(&copier->out, " stroke-width=\"%g\"", node->stroke_width);
    if (is_dashed && !svg_attribute(node, "stroke-linecap"))
        buffer_append_text(&copier->out, " stroke-linecap=\"butt\"");
}

static void add_override(struct buffer *out, const char *name, const char *value) {
    buffer_printf(out, ";%s:", name);
    add_escaped(out, value);
    buffer_append_text(out, "!important");
}

static void add_overrides(struct copier *copier, const struct svg_node *node,
                          struct surroundings around) {
    struct buffer *out = &copier->out;
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (node->from_variables >> i & 1)
            add_override(out, svg_property_names[i], node->style[i]);
    if (node->stroke_width > 0 &&
        (node->stroke_width * node->scale < copier->thinnest || node->style[SVG_VECTOR_EFFECT]))
        buffer_printf(out, ";vector-effect:none!important;stroke-width:%g!important",
                      fmax(node->stroke_width, copier->thinnest / node->scale));
    if (around.is_animated)
        add_override(out, "stroke-dasharray", "none");
    if (svg_is_animated(node))
        buffer_append_text(out, ";opacity:1!important;fill-opacity:1!important;"
                                "stroke-opacity:1!important;visibility:visible!important");
    if (!copier->paper || around.in_mask)
        return;
    if (is_decided(node, SVG_LEFT_OUT) || svg_is(node, "image"))
        add_override(out, "visibility", "hidden");
    if (is_decided(node, SVG_PALE_FILL))
        buffer_printf(out, ";fill:#%02x%02x%02x!important", color_to_byte(copier->paper->r),
                      color_to_byte(copier->paper->g), color_to_byte(copier->paper->b));
}

static bool is_replaced(const struct svg_node *node, const char *attribute) {
    if (!node->parent && (strcmp(attribute, "x") == 0 || strcmp(attribute, "y") == 0 ||
                          strcmp(attribute, "width") == 0 || strcmp(attribute, "height") == 0))
        return true;
    return strchr(attribute, ':') || strcmp(attribute, "xmlns") == 0 ||
           strcmp(attribute, "style") == 0 ||
           (node->is_placed && strncmp(attribute, "transform", strlen("transform")) == 0);
}

/* Browsers go by an embedded picture's bytes, and librsvg by its media type. */
static bool add_value(struct copier *copier, const struct svg_node *node, const char *value) {
    const char *png = strstr(value, ";base64,iVBOR"), *jpeg = strstr(value, ";base64,/9j/");
    if (svg_is(node, "image") && (png || jpeg)) {
        buffer_append_text(&copier->out, png ? "data:image/png" : "data:image/jpeg");
        value = png ? png : jpeg;
    }
    return add_expanded(copier, node, value);
}

static bool add_attributes(struct copier *copier, const struct svg_node *node) {
    const char *link = svg_attribute(node, "href"); /* the one name that may come twice */
    for (char **pair = node->attributes; *pair; pair += 2) {
        if (is_replaced(node, pair[0]) || (strcmp(pair[0], "href") == 0 && pair[1] != link))
            continue;
        buffer_printf(&copier->out, " %s=\"", pair[0]);
        if (!add_value(copier, node, pair[1]))
            return false;
        buffer_append_text(&copier->out, "\"");
    }
    if (!node->parent)
        buffer_printf(&copier->out, " width=\"%.9g\" height=\"%.9g\"", copier->figures->size.x,
                      copier->figures->size.y);
    return true;
}

static bool add_style(struct copier *copier, const struct svg_node *node,
                      struct surroundings around) {
    const char *own = svg_attribute(node, "style");
    const struct affine *m = &node->placing;
    char matrix[160];
    snprintf(matrix, sizeof matrix, "matrix(%.9g,%.9g,%.9g,%.9g,%.9g,%.9g)", m->a, m->b, m->c, m->d,
             m->e, m->f);
    if (node->is_placed)
        buffer_printf(&copier->out, " transform=\"%s\"", matrix);
    buffer_append_text(&copier->out, " style=\"");
    if (own && !add_expanded(copier, node, own))
        return false;
    add_overrides(copier, node, around);
    if (node->is_placed) {
        add_override(&copier->out, "transform", matrix);
        add_override(&copier->out, "transform-origin", "0 0");
    }
    if (!node->parent)
        add_override(&copier->out, "overflow", copier->figures->is_cut ? "hidden" : "visible");
    buffer_append_text(&copier->out, "\"");
    return true;
}

/* A dash that is offset hides a line until a script or an animation draws it. */
static bool add_element(struct copier *copier, const struct svg_node *node,
                        struct surroundings around) {
    if (svg_is(node, "foreignObject") || strchr(node->name, ':'))
        return true;
    const char *dashes = node->style[SVG_DASH_ARRAY];
    around.in_mask |= svg_is(node, "mask");
    around.is_animated |= svg_is_animated(node) || svg_length(node->style[SVG_DASH_OFFSET], 1, 0);
    buffer_printf(&copier->out, "<%s", node->name);
    add_defaults(copier, node, dashes && strcmp(dashes, "none") != 0 && !around.is_animated);
    if (!add_attributes(copier, node) || !add_style(copier, node, around))
        return false;
    buffer_append_text(&copier->out, ">");
    for (const struct svg_node *child = node->first_child; child; child = child->next_sibling)
        if (!add_element(copier, child, around))
            return false;
    buffer_printf(&copier->out, "</%s>", node->name);
    return true;
}

/* The file's <svg> stands inside another, which chooses the view. */
static bool copy_file(struct copier *copier, struct svg_view view) {
    buffer_printf(
        &copier->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"%.9g %.9g %.9g %.9g\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\" style=\"opacity:1!important;transform:none!important\">",
        svg_view_area(view).width, svg_view_area(view).height, view.box.left, view.box.top,
        box_width(view.box), box_height(view.box));
    if (!add_element(copier, copier->tree->root, (struct surroundings){0}))
        return false;
    buffer_append_text(&copier->out, "<style>* { filter: none !important }");
    if (!add_expanded(copier, copier->tree->root, buffer_text(&copier->tree->rules)))
        return false;
    return buffer_append_text(&copier->out, "</style></svg>") || fail_memory(copier->err);
}

bool svg_raster(struct svg_tree *tree, const struct svg_figures *figures, struct svg_view view,
                const struct color *paper, struct image *image, struct error *err) {
    struct copier copier = {tree, figures, paper,
                            THINNEST_LINE * fmax(box_width(view.box), box_height(view.box)),
                            .err = err};
    bool ok = copy_file(&copier, view) &&
              rasterize_svg(buffer_bytes(&copier.out), 1, INT32_MAX, image, err);
    buffer_release(&copier.out);
    buffer_release(&copier.value);
    return ok;
}
