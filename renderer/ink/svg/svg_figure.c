#include "renderer/ink/svg/svg_figure.h"

#include "renderer/ink/svg/svg_outline.h"
#include "renderer/ink/svg/svg_syntax.h"
#include "renderer/ink/svg/svg_walker.h"

#include <string.h>

/* What visiting an element costs, beside its text, in the bytes that svg_tree_spend() counts. */
enum { VISIT_COST = 200 };

/* A browser's, for a file that gives no size. */
static const struct point DEFAULT_VIEWPORT = {300, 150};

static bool visit(struct walker *walker, struct svg_node *node, const struct context *outer);
static bool visit_content(struct walker *walker, struct context *context);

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
           svg_paint_figure(walker, context, path_since(walker->path, first));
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
    svg_paint_picture(walker, context, points_spine(outline),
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
