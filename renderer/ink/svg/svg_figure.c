#include "renderer/ink/svg/svg_figure.h"

#include "renderer/ink/svg/svg_outline.h"
#include "renderer/ink/svg/svg_syntax.h"

#include <string.h>

/* What visiting an element costs, beside its text, in the bytes that svg_tree_spend() counts. */
enum { VISIT_COST = 200 };

/* A browser's, for a file that gives no size. */
static const struct point DEFAULT_VIEWPORT = {300, 150};

struct walker {
    struct svg_tree *tree;
    struct path *path;
    struct svg_figures *figures;
    struct warnings *warnings;
    struct error *err;
};

/* What an element takes over from those around it. */
struct context {
    const struct context *outer;
    struct svg_node *node;
    const char *style[SVG_INHERITED_COUNT];
    struct affine map;
    struct point viewport;
    struct clip clip;
    bool clip_is_box, clip_is_stencil; /* it fills all of its box, or little of it */
    double opacity;
    int depth;
    bool in_clip;   /* outlines are gathered, not painted */
    bool in_mask;   /* only lines are kept, for their order */
    bool is_masked; /* by what only the rasteriser applies */
};

static bool visit(struct walker *walker, struct svg_node *node, const struct context *outer);
static bool visit_content(struct walker *walker, struct context *context);

static bool says(const char *value, const char *word) {
    return value && strcasecmp(value, word) == 0;
}

static void inherit(struct context *context, const struct svg_node *node) {
    for (int i = 0; i < SVG_INHERITED_COUNT; i++)
        if (node->style[i] && node->style[i][0] && !says(node->style[i], "inherit"))
            context->style[i] = node->style[i];
    if (svg_is_animated(node))
        context->style[SVG_VISIBILITY] = context->style[SVG_FILL_OPACITY] =
            context->style[SVG_STROKE_OPACITY] = NULL;
    else
        context->opacity *= svg_length(node->style[SVG_OPACITY], 1, 1);
}

static size_t visit_cost(const struct context *context) {
    size_t cost = VISIT_COST + context->node->size + (size_t)context->depth;
    for (int i = 0; i < SVG_PROPERTY_COUNT; i++) {
        const char *value = i < SVG_INHERITED_COUNT ? context->style[i] : context->node->style[i];
        cost += value ? strlen(value) : 0;
    }
    return cost;
}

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

static bool is_box(struct points outline) {
    return points_area(outline) > 0.9999 * box_area(points_spine(outline));
}

/* Figma saves a picture as a pattern that fills a rectangle. */
static bool is_picture(const struct svg_node *paint) {
    const struct svg_node *tile = paint && svg_is(paint, "pattern") ? paint->first_child : NULL;
    return tile && (svg_is(tile, "image") || svg_is(tile, "use"));
}

static bool is_upright(struct affine map) {
    return map.a > 0 && fabs(map.b) + fabs(map.c) + fabs(map.a - map.d) < map.a / 1000;
}

/* `box` is where the page shows it. */
static void add_picture(struct walker *walker, const struct context *context, struct box box,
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
        node->pen_width = svg_length(context->style[SVG_STROKE_WIDTH], diagonal, width);
        node->decisions[SVG_GIVEN_PEN]++;
    }
    const struct svg_node *pattern =
        fill && fill[0] != '#' ? svg_tree_find(walker->tree, fill) : NULL;
    if (is_picture(pattern)) {
        add_picture(walker, context, points_spine(path_slice(walker->path, outline)),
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
    if (!says(context->node->style[SVG_VECTOR_EFFECT], "non-scaling-stroke"))
        width *= affine_scale(context->map);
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

static bool add_figure(struct walker *walker, const struct context *context, struct span outline) {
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

static bool visit_shape(struct walker *walker, const struct context *context) {
    const char *visibility = context->style[SVG_VISIBILITY];
    if (says(visibility, "hidden") || says(visibility, "collapse"))
        return true;
    size_t first = walker->path->count;
    if (!svg_outline_add(context->node, context->viewport, walker->path, walker->err) ||
        !path_check(walker->path, walker->err))
        return false;
    points_transform(path_from(walker->path, first), context->map);
    return walker->path->count == first || context->in_clip ||
           add_figure(walker, context, path_since(walker->path, first));
}

static bool visit_children(struct walker *walker, const struct context *context) {
    for (struct svg_node *child = context->node->first_child; child; child = child->next_sibling)
        if (!visit(walker, child, context))
            return false;
    return true;
}

static double length_of(const struct svg_node *node, const char *name, double whole,
                        double otherwise) {
    return svg_length(svg_attribute(node, name), whole, otherwise);
}

static void move_to_corner(struct context *context) {
    struct point corner = {length_of(context->node, "x", context->viewport.x, 0),
                           length_of(context->node, "y", context->viewport.y, 0)};
    context->map = affine_compose(context->map, affine_place(1, corner));
}

static bool read_view_box(const struct svg_node *node, struct box *box) {
    const char *text = svg_attribute(node, "viewBox");
    double v[4];
    if (!text || svg_numbers(&text, 4, v) < 4 || v[2] <= 0 || v[3] <= 0)
        return false;
    *box = (struct box){v[0], v[1], v[0] + v[2], v[1] + v[3]};
    return true;
}

/* Maps a view box into a viewport of `size`, as preserveAspectRatio says. */
static struct affine fit_view(struct box view, struct point size, const char *fit) {
    struct point scale = {size.x / box_width(view), size.y / box_height(view)};
    if (!strstr(fit, "none"))
        scale.x = scale.y = strstr(fit, "slice") ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    double across = strstr(fit, "xMin") ? 0 : strstr(fit, "xMax") ? 1 : 0.5;
    double down = strstr(fit, "YMin") ? 0 : strstr(fit, "YMax") ? 1 : 0.5;
    return (struct affine){.a = scale.x,
                           .d = scale.y,
                           .e = (size.x - box_width(view) * scale.x) * across - view.left * scale.x,
                           .f = (size.y - box_height(view) * scale.y) * down - view.top * scale.y};
}

/* For <svg>, and <symbol>. A <use> that calls on one may give its size. */
static void enter_viewport(struct walker *walker, struct context *context) {
    const struct svg_node *node = context->node, *caller = context->outer->node;
    struct box view = {0};
    bool has_view = read_view_box(node, &view);
    struct point size = context->viewport;
    if (caller)
        move_to_corner(context);
    else if (has_view)
        size = (struct point){box_width(view), box_height(view)};
    const struct svg_node *sizers[] = {node, caller && svg_is(caller, "use") ? caller : node};
    struct point whole = size;
    for (size_t i = 0; i < COUNT_OF(sizers); i++)
        size = (struct point){length_of(sizers[i], "width", whole.x, size.x),
                              length_of(sizers[i], "height", whole.y, size.y)};
    if (size.x <= 0 || size.y <= 0) /* as a sprite sheet is hidden */
        size = whole;
    context->viewport = has_view ? (struct point){box_width(view), box_height(view)} : size;
    const char *fit = svg_attribute(node, "preserveAspectRatio");
    struct affine inside = has_view ? fit_view(view, size, fit ? fit : "") : AFFINE_IDENTITY;
    context->map = affine_compose(context->map, inside);
    if (!caller)
        walker->figures->size = size;
    bool has_size = length_of(node, "width", 0, 0) > 0 && length_of(node, "height", 0, 0) > 0;
    if (!caller && (has_view || has_size)) {
        view = has_view ? view : (struct box){0, 0, size.x, size.y};
        walker->figures->page =
            box_join(box_at(affine_apply(context->map, (struct point){view.left, view.top})),
                     box_at(affine_apply(context->map, (struct point){view.right, view.bottom})));
    }
}

static bool visit_use(struct walker *walker, struct context *context) {
    const char *link = svg_attribute(context->node, "href");
    struct svg_node *target = link && link[0] == '#' ? svg_tree_find(walker->tree, link) : NULL;
    if (!target) {
        warnings_add(walker->warnings, "a <use> names something that is not in the SVG");
        return true;
    }
    for (const struct context *outer = context; outer; outer = outer->outer)
        if (outer->node == target)
            return fail(walker->err, ERR_BAD_FILE,
                        "the SVG's <use> on line %d includes itself; remove it",
                        context->node->line);
    move_to_corner(context);
    return visit(walker, target, context);
}

/* Around an element's content, in its own units. */
static bool measure_content(struct walker *walker, const struct context *context, struct box *box) {
    struct context inside = *context;
    inside.map = AFFINE_IDENTITY;
    inside.in_clip = true;
    size_t first = walker->path->count;
    bool ok = visit_content(walker, &inside);
    *box = points_spine(path_from(walker->path, first));
    walker->path->count = first;
    return ok;
}

static bool apply_transform(struct walker *walker, struct context *context) {
    struct svg_node *node = context->node;
    const char *text = node->style[SVG_TRANSFORM], *frame = node->style[SVG_TRANSFORM_BOX];
    if (!text || says(text, "inherit"))
        return true;
    struct affine own = AFFINE_IDENTITY;
    if (!svg_transform(&text, &own))
        return svg_fail_at(node, "transform", text, walker->err);
    struct box box = {0, 0, context->viewport.x, context->viewport.y};
    if (frame && !says(frame, "view-box") && !measure_content(walker, context, &box))
        return false;
    struct point origin =
        box_is_empty(box) ? (struct point){0} : svg_origin(node->style[SVG_TRANSFORM_ORIGIN], box);
    node->placing = affine_compose(affine_compose(affine_place(1, origin), own),
                                   affine_place(1, point_scale(origin, -1)));
    node->is_placed = true;
    context->map = affine_compose(context->map, node->placing);
    return true;
}

/* Figma's frames mask their content by one rectangle, which hides next to nothing. */
static bool apply_mask(struct walker *walker, struct context *context) {
    struct svg_node *source = svg_tree_find(walker->tree, context->node->style[SVG_MASK]);
    const struct svg_node *first = source ? source->first_child : NULL;
    if (!first || context->in_clip || context->in_mask ||
        (svg_is(first, "rect") && !first->next_sibling))
        return true;
    context->is_masked = true;
    struct context inside = {context,
                             source,
                             .map = context->map,
                             .viewport = context->viewport,
                             .opacity = 1,
                             .depth = context->depth,
                             .in_mask = true};
    inherit(&inside, walker->tree->root);
    inherit(&inside, source);
    struct walker quiet = *walker;
    quiet.warnings = &(struct warnings){0};
    return visit_children(&quiet, &inside);
}

/* A clip takes the place of any around it. */
static bool apply_clip(struct walker *walker, struct context *context) {
    struct svg_node *source = svg_tree_find(walker->tree, context->node->style[SVG_CLIP_PATH]);
    bool relative = source && says(svg_attribute(source, "clipPathUnits"), "objectBoundingBox");
    context->is_masked |= relative;
    if (!source || relative || context->in_clip)
        return true;
    struct context inside = {context,
                             source,
                             .map = context->map,
                             .viewport = context->viewport,
                             .depth = context->depth,
                             .in_clip = true};
    size_t first = walker->path->count;
    if (!apply_transform(walker, &inside) || !visit_children(walker, &inside))
        return false;
    struct points outline = path_from(walker->path, first);
    struct box box = points_spine(outline);
    const char *rule = source->first_child ? source->first_child->style[SVG_CLIP_RULE] : NULL;
    bool even_odd = says(rule ? rule : source->style[SVG_CLIP_RULE], "evenodd");
    if (outline.count) {
        context->clip = (struct clip){path_since(walker->path, first), box, even_odd};
        context->clip_is_box = is_box(outline);
        context->clip_is_stencil = points_area(outline) < 0.7 * box_area(box);
    }
    return true;
}

/* One that gives no size takes its picture's, which is not known here. */
static void visit_image(struct walker *walker, struct context *context) {
    move_to_corner(context);
    struct point size = {length_of(context->node, "width", context->viewport.x, 0),
                         length_of(context->node, "height", context->viewport.y, 0)};
    struct pen_point corners[] = {{{0, 0}}, {{size.x, 0}}, {{0, size.y}}, {size}};
    struct points outline = {corners, COUNT_OF(corners)};
    points_transform(outline, context->map);
    const char *fit = svg_attribute(context->node, "preserveAspectRatio");
    add_picture(walker, context, points_spine(outline),
                fit && (strstr(fit, "none") || strstr(fit, "slice")));
}

static bool visit_content(struct walker *walker, struct context *context) {
    const struct svg_node *node = context->node, *caller = context->outer->node;
    if (svg_is(node, "svg") || (svg_is(node, "symbol") && svg_is(caller, "use"))) {
        enter_viewport(walker, context);
        return visit_children(walker, context);
    }
    if (svg_is(node, "g") || svg_is(node, "a") || svg_is(node, "switch"))
        return visit_children(walker, context);
    if (svg_is(node, "use"))
        return visit_use(walker, context);
    if (svg_is(node, "text") || svg_is(node, "flowRoot"))
        warnings_add(walker->warnings, "the SVG's text is left out; turn it into paths to draw it");
    if (svg_is(node, "image") && !context->in_clip)
        visit_image(walker, context);
    return visit_shape(walker, context);
}

static bool visit(struct walker *walker, struct svg_node *node, const struct context *outer) {
    struct context context = *outer;
    context.outer = outer;
    context.node = node;
    if (++context.depth > SVG_MAX_DEPTH)
        return fail(walker->err, ERR_LIMIT,
                    "the SVG's <use> elements nest more than %d deep; unlink its clones",
                    SVG_MAX_DEPTH);
    inherit(&context, node);
    if (!svg_tree_spend(walker->tree, visit_cost(&context), walker->err))
        return false;
    return says(node->style[SVG_DISPLAY], "none") ||
           (apply_transform(walker, &context) && apply_clip(walker, &context) &&
            apply_mask(walker, &context) && visit_content(walker, &context));
}

bool svg_figures_collect(struct svg_tree *tree, struct path *path, struct svg_figures *figures,
                         struct warnings *warnings, struct error *err) {
    struct walker walker = {tree, path, figures, warnings, err};
    struct context top = {.map = AFFINE_IDENTITY, .viewport = DEFAULT_VIEWPORT, .opacity = 1};
    *figures =
        (struct svg_figures){.page = BOX_ALL, .size = DEFAULT_VIEWPORT, .pictures = BOX_EMPTY};
    return visit(&walker, tree->root, &top) && (!figures->list.failed || fail_memory(err));
}

void svg_figures_release(struct svg_figures *figures) {
    buffer_release(&figures->list);
    buffer_release(&figures->mask_lines);
}
