/* From an element's outline and style to a figure. */
#include "renderer/ink/svg/svg_syntax.h"
#include "renderer/ink/svg/svg_walker.h"

/* The mean of a gradient's first stops, which Inkscape keeps in another that it links to. */
static struct color color_of(const struct svg_tree *tree, const char *paint) {
    enum { MOST_STOPS = 8 };
    const struct svg_node *source = strstr(paint, "url(") ? svg_tree_find(tree, paint) : NULL;
    if (source && !source->first_child)
        source = svg_tree_find(tree, svg_attribute(source, "href"));
    struct color sum = {0};
    for (const struct svg_node *stop = source ? source->first_child : NULL;
         stop && stop->style[SVG_STOP_COLOR] && sum.a < MOST_STOPS; stop = stop->next_sibling) {
        struct color own = svg_color(stop->style[SVG_STOP_COLOR]);
        sum = (struct color){sum.r + own.r, sum.g + own.g, sum.b + own.b, sum.a + 1};
    }
    return sum.a > 0 ? (struct color){sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, 1}
                     : svg_color(paint);
}

static struct color paint_of(const struct svg_tree *tree, const struct context *context,
                             const char *paint, enum svg_property opacity) {
    if (says(paint, "currentColor"))
        paint = context->style[SVG_COLOR] ? context->style[SVG_COLOR] : "black";
    struct color color = color_of(tree, paint);
    color.a *= (float)(context->opacity * svg_length(context->style[opacity], 1, 1));
    return color;
}

static bool is_open(struct points outline) {
    struct points first;
    return points_take_stroke(&outline, &first) &&
           point_distance(first.items[0].at, first.items[first.count - 1].at) >
               points_length(first) / 8;
}

/* Figma saves a picture as a pattern that fills a rectangle. */
static bool is_picture(const struct svg_node *paint) {
    const struct svg_node *tile = paint && svg_is(paint, "pattern") ? paint->first_child : NULL;
    return tile && (svg_is(tile, "image") || svg_is(tile, "use"));
}

static bool is_upright(struct affine map) {
    return map.a > 0 && fabs(map.b) + fabs(map.c) + fabs(map.a - map.d) < map.a / 1000;
}

void svg_paint_picture(struct walker *walker, const struct context *context, struct box box,
                       bool is_altered) {
    struct svg_figures *figures = walker->figures;
    struct box shown = context->clip.outline.count ? context->clip.box : BOX_ALL;
    shown = box_grow(box_meet(shown, figures->page), box_diagonal(box) / 100);
    figures->has_altered_picture |= is_altered || !is_upright(context->map) || context->is_masked ||
                                    !box_holds(shown, box) || !box_is_empty(figures->pictures) ||
                                    (context->clip.outline.count && !context->clip_is_box);
    figures->pictures = box_join(figures->pictures, box_meet(box, shown));
    warnings_add(walker->warnings, "the SVG's images are left out; send one as `scan` to draw it");
}

static void add_mask_line(struct walker *walker, const struct svg_figure *figure) {
    struct points outline = path_slice(walker->path, figure->outline);
    for (size_t i = 0; i < outline.count; i++)
        outline.items[i].radius = (float)figure->radius;
    if (figure->stroke.a > 0 && figure->fill.a <= 0)
        buffer_append(&walker->figures->mask_lines, &(struct mark){MARK_LINE, figure->outline},
                      sizeof(struct mark));
}

static bool strokes_first(const char *order) {
    const char *stroke = order ? strstr(order, "stroke") : NULL;
    const char *fill = order ? strstr(order, "fill") : NULL;
    return stroke && (!fill || stroke < fill);
}

/* Editors save letters of many colours as a box of paint that is clipped to their outline. */
static bool fills_stencil(const struct context *context, struct points outline) {
    struct box box = points_spine(outline);
    return context->clip_is_stencil && is_box(outline) &&
           box_holds(box_grow(box, box_diagonal(box) / 1000), context->clip.box);
}

/* Line art that is meant for a web page leaves its paint to that page's CSS. So SVG's black fill
 * is not assumed for a figure that has a stroke, and an open one with no paint at all gets one. */
static struct svg_figure style_figure(struct walker *walker, const struct context *context,
                                      struct span outline) {
    struct svg_node *node = context->node;
    const char *fill = context->style[SVG_FILL], *stroke = context->style[SVG_STROKE];
    double diagonal = svg_diagonal(context->viewport), width = 1;
    node->figures++;
    if (!fill && !stroke && is_open(path_slice(walker->path, outline))) {
        stroke = "black";
        width = diagonal / 120;
        node->decisions[SVG_GIVEN_PEN]++;
    }
    const struct svg_node *pattern =
        fill && fill[0] != '#' ? svg_tree_find(walker->tree, fill) : NULL;
    if (is_picture(pattern)) {
        svg_paint_picture(walker, context, points_spine(path_slice(walker->path, outline)),
                          pattern->first_child->style[SVG_TRANSFORM]);
        node->decisions[SVG_LEFT_OUT] += !stroke;
        fill = "none";
    }
    if (!fill) {
        bool has_stroke = stroke && !says(stroke, "none");
        node->decisions[SVG_UNFILLED] += has_stroke;
        fill = has_stroke ? "none" : "black";
    }
    width = svg_length(context->style[SVG_STROKE_WIDTH], diagonal, width);
    node->scale = affine_scale(context->map);
    if (!says(node->style[SVG_VECTOR_EFFECT], "non-scaling-stroke"))
        width *= node->scale;
    node->stroke_width = stroke && node->scale > 0 ? width / node->scale : 0;
    return (struct svg_figure){
        outline,
        context->clip,
        paint_of(walker->tree, context, svg_is(context->node, "line") ? "none" : fill,
                 SVG_FILL_OPACITY),
        paint_of(walker->tree, context, stroke && width > 0 ? stroke : "none", SVG_STROKE_OPACITY),
        stroke && width > 0 ? width / 2 : 0,
        says(context->style[SVG_FILL_RULE], "evenodd"),
        strokes_first(context->style[SVG_PAINT_ORDER]),
        context->is_masked,
        node};
}

bool svg_paint_figure(struct walker *walker, const struct context *context, struct span outline) {
    struct svg_figure figure = style_figure(walker, context, outline);
    if (context->in_mask) {
        add_mask_line(walker, &figure);
        return true;
    }
    struct box bounds = box_grow(points_spine(path_slice(walker->path, outline)), figure.radius);
    if (context->clip_is_box && box_holds(context->clip.box, bounds))
        figure.clip = (struct clip){0};
    if (figure.stroke.a <= 0 && fills_stencil(context, path_slice(walker->path, outline))) {
        figure = (struct svg_figure){context->clip.outline, .fill = figure.fill,
                                     .even_odd = context->clip.even_odd, .node = figure.node};
        /* Many boxes may share one stencil, and each will go over it. */
        if (!svg_tree_spend(walker->tree, figure.outline.count * sizeof(struct pen_point),
                            walker->err))
            return false;
    }
    if (figure.fill.a > 0 || figure.stroke.a > 0)
        buffer_append(&walker->figures->list, &figure, sizeof figure);
    return true;
}
