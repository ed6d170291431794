/* Decides which of an SVG's figures are ink, and which are paper. */
#include "renderer/ink/svg/svg.h"

#include "renderer/ink/svg/svg_ink.h"
#include "renderer/ink/svg/svg_order.h"
#include "renderer/ink/svg/svg_picture.h"
#include "renderer/ink/svg/svg_style.h"

/* Colours that differ by less look the same, and paint that is less opaque does not show. */
static const double SAME_COLOR = 0.1, FAINTEST = 0.08;

/* A line across the page that differs less from the paper is part of that. */
static const double PALEST_LINE = 0.35;

/* Paint with at most this share of the writing's contrast lets it show through. */
static const double WASH = 0.6;

/* How far ink may run over the page's edge and be kept, as a share of the page's diagonal. */
static const double OVERRUN = 0.02;

/* How many marks back a figure's twin is looked for. */
enum { TWIN_REACH = 8 };

/* Painted ink is kept at about the texture's size, within these. */
enum { LEAST_SIDE = 1600, MOST_SIDE = 4000 };

struct sorter {
    struct drawing *drawing;
    struct svg_figure *figures;
    size_t count;
    struct color paper;
    bool has_paper; /* without it, every colour is ink */
    bool right_to_left;
    /* Of the darkest figures, as measure_writing() finds them. */
    double contrast, width;
    struct box written;
};

static double color_distance(struct color a, struct color b) {
    return fmaxf(fabsf(a.r - b.r), fmaxf(fabsf(a.g - b.g), fabsf(a.b - b.b)));
}

static double lightness(struct color color) {
    return 0.3 * color.r + 0.6 * color.g + 0.1 * color.b;
}

static bool is_ink(const struct sorter *sorter, struct color color) {
    return color.a > FAINTEST &&
           (!sorter->has_paper || color_distance(color, sorter->paper) > SAME_COLOR);
}

static struct points outline_of(const struct sorter *sorter, const struct svg_figure *figure) {
    return path_slice(&sorter->drawing->path, figure->outline);
}

static struct box bounds_of(const struct sorter *sorter, const struct svg_figure *figure) {
    return box_grow(points_spine(outline_of(sorter, figure)), figure->radius);
}

static void leave_out(const struct svg_figure *figure) {
    figure->node->decisions[SVG_LEFT_OUT]++;
}

/* Editors keep scraps beside the page. */
static void drop_unseen(struct sorter *sorter, struct box page, struct warnings *warnings) {
    size_t kept = 0;
    for (size_t i = 0; i < sorter->count; i++)
        if (box_is_empty(box_meet(bounds_of(sorter, &sorter->figures[i]), page))) {
            warnings_add(warnings, "what lies wholly outside the SVG's page is left out");
            leave_out(&sorter->figures[i]);
        } else {
            sorter->figures[kept++] = sorter->figures[i];
        }
    sorter->count = kept;
}

/* No longer than the way around its box. */
static bool is_plain(struct points outline) {
    struct box box = points_spine(outline);
    return points_length(outline) < 2.1 * (box_width(box) + box_height(box));
}

/* Whether much of the drawing is painted over the first figure's box, in other colours. */
static bool is_written_over(const struct sorter *sorter, struct box box) {
    double over = 0, all = 0;
    for (size_t i = 1; i < sorter->count; i++) {
        const struct svg_figure *figure = &sorter->figures[i];
        struct points outline = outline_of(sorter, figure);
        struct color paint = figure->stroke.a > 0 ? figure->stroke : figure->fill;
        all += points_length(outline);
        if (color_distance(paint, sorter->figures[0].fill) > SAME_COLOR)
            for (size_t k = 0; k < outline.count; k++)
                over += box_holds(box, box_at(outline.items[k].at)) ? points_step(outline, k) : 0;
    }
    return over > all / 4;
}

/* Whether the first figure is a filled box that covers the page, a band behind the writing, or a
 * card under all the rest. */
static bool starts_with_background(const struct sorter *sorter, struct box page) {
    struct points outline = outline_of(sorter, sorter->figures);
    struct box box = points_spine(outline);
    double solidity = points_area(outline) / box_area(box), rest = 0;
    if (sorter->figures[0].fill.a <= 0 || sorter->figures[0].is_masked || !is_plain(outline) ||
        !(solidity > 0.7))
        return false;
    if (solidity > 0.9 &&
        (box_area(box_meet(box, page)) > 0.9 * box_area(page) || is_written_over(sorter, box)))
        return true;
    for (size_t i = 1; i < sorter->count; i++) {
        struct points other = outline_of(sorter, &sorter->figures[i]);
        if (!box_holds(box, points_spine(other)) || box_area(points_spine(other)) >= box_area(box))
            return false;
        rest += points_length(other);
    }
    return sorter->count > 1 && (solidity > 0.9 || rest > points_length(outline));
}

/* Writing that is mostly the paper's colour was made for another paper, such as a dark page. */
static bool suits_paper(const struct sorter *sorter) {
    double inked = 0, all = 0;
    for (size_t i = 0; i < sorter->count; i++) {
        const struct svg_figure *figure = &sorter->figures[i];
        double length = points_length(outline_of(sorter, figure)) + figure->radius;
        all += length;
        inked += is_ink(sorter, figure->fill) || is_ink(sorter, figure->stroke) ? length : 0;
    }
    return inked > all / 4;
}

static void find_paper(struct sorter *sorter, struct box page) {
    enum { MOST_BACKGROUNDS = 8 };
    sorter->paper = (struct color){1, 1, 1, 1};
    for (int i = 0; i < MOST_BACKGROUNDS && sorter->count && starts_with_background(sorter, page);
         i++) {
        if (sorter->figures[0].fill.a > 0.5)
            sorter->paper = sorter->figures[0].fill;
        leave_out(sorter->figures++);
        sorter->count--;
    }
    sorter->has_paper = true;
    sorter->has_paper = suits_paper(sorter);
}

/* A pale, straight line right across the page, as on ruled paper or a practice grid. */
static bool is_guide(const struct sorter *sorter, const struct svg_figure *figure,
                     struct box page) {
    struct box box = bounds_of(sorter, figure);
    return sorter->has_paper && figure->outline.count == 2 && is_ink(sorter, figure->stroke) &&
           color_distance(figure->stroke, sorter->paper) * figure->stroke.a < PALEST_LINE &&
           (box_width(box) > 0.95 * box_width(page) || box_height(box) > 0.95 * box_height(page));
}

static bool is_border(const struct sorter *sorter, const struct svg_figure *figure,
                      struct box page) {
    struct points outline = outline_of(sorter, figure);
    return !is_ink(sorter, figure->fill) && is_ink(sorter, figure->stroke) &&
           box_holds(box_grow(page, figure->radius), points_spine(outline)) && is_plain(outline) &&
           points_area(outline) > 0.95 * box_area(page);
}

static bool is_stationery(const struct sorter *sorter, const struct svg_figure *figure,
                          struct box page) {
    return sorter->count > 1 && (is_guide(sorter, figure, page) || is_border(sorter, figure, page));
}

/* How much lighter or darker than the paper its stronger paint looks. */
static double contrast_of(const struct sorter *sorter, const struct svg_figure *figure) {
    double paper = sorter->has_paper ? lightness(sorter->paper) : 0;
    return fmax(fabs(lightness(figure->fill) - paper) * figure->fill.a,
                fabs(lightness(figure->stroke) - paper) * figure->stroke.a);
}

static double width_of(const struct sorter *sorter, const struct svg_figure *figure) {
    struct points outline = outline_of(sorter, figure);
    double around = points_length(outline);
    bool is_filled = is_ink(sorter, figure->fill) && around > 0;
    return 2 * figure->radius + (is_filled ? 2 * points_area(outline) / around : 0);
}

static void measure_writing(struct sorter *sorter) {
    const struct svg_figure *end = sorter->figures + sorter->count;
    double length = 0, area = 0;
    sorter->written = BOX_EMPTY;
    for (const struct svg_figure *figure = sorter->figures; figure < end; figure++)
        sorter->contrast = fmax(sorter->contrast, contrast_of(sorter, figure));
    for (const struct svg_figure *figure = sorter->figures; figure < end; figure++)
        if (contrast_of(sorter, figure) > WASH * sorter->contrast) {
            double own = points_length(outline_of(sorter, figure));
            length += own;
            area += own * width_of(sorter, figure);
            sorter->written = box_join(sorter->written, bounds_of(sorter, figure));
        }
    sorter->width = length > 0 ? area / length : INFINITY;
}

/* Opaque paint is meant to be seen, unless it is a mere bar or patch. */
static bool may_be_wash(const struct sorter *sorter, const struct svg_figure *figure) {
    struct points outline = outline_of(sorter, figure);
    bool is_filled = is_ink(sorter, figure->fill);
    if (figure->is_masked || (!is_filled && !is_ink(sorter, figure->stroke)))
        return false;
    if (fmaxf(figure->fill.a, figure->stroke.a) < 1)
        return true;
    struct box box = points_spine(outline);
    return is_filled ? is_plain(outline) && points_area(outline) > 0.75 * box_area(box)
                     : points_length(outline) < 1.2 * box_diagonal(box);
}

/* Pale, broad paint over or under the writing, as from a highlighter. In one ink it would hide it.
 */
static bool is_wash(const struct sorter *sorter, const struct svg_figure *figure) {
    return may_be_wash(sorter, figure) && contrast_of(sorter, figure) <= WASH * sorter->contrast &&
           width_of(sorter, figure) > 2 * sorter->width &&
           !box_is_empty(box_meet(bounds_of(sorter, figure), sorter->written));
}

static bool same_places(struct points a, struct points b) {
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (point_distance(a.items[i].at, b.items[i].at) > 0)
            return false;
    return a.count == b.count;
}

/* Editors that save a shape's stroke apart from it may cut it up and round it afresh. */
static bool runs_around(struct points line, struct points shape) {
    struct box box = points_spine(shape), own = points_spine(line);
    double slack = box_diagonal(box) / 200;
    return box_holds(box_grow(box, slack), own) && box_holds(box_grow(own, slack), box) &&
           fabs(points_length(line) / points_length(shape) - 1) < 0.1;
}

/* A shape may come again as a copy, or as a stroke around it. Each would be written in turn, so the
 * last takes over from those before it. */
static void absorb_twins(struct drawing *drawing, struct mark *mark) {
    size_t count = drawing_count(drawing);
    struct points own = path_slice(&drawing->path, mark->points);
    for (size_t m = count; m-- > count - LESSER(count, TWIN_REACH);) {
        struct mark *twin = drawing_mark(drawing, m);
        struct points shape = path_slice(&drawing->path, twin->points);
        if (twin->kind != MARK_SHAPE || twin->erases || twin->rim.count ||
            !span_equals(twin->clip.outline, mark->clip.outline))
            continue;
        if (mark->kind == MARK_LINE && runs_around(own, shape)) {
            twin->rim = mark->points;
            *mark = *twin;
        } else if (mark->kind == MARK_LINE || !same_places(own, shape)) {
            continue;
        }
        *twin = (struct mark){MARK_LINE};
        return;
    }
}

static void add_mark(struct sorter *sorter, const struct svg_figure *figure, struct mark mark) {
    mark.points = figure->outline;
    mark.even_odd = figure->even_odd;
    mark.right_to_left = sorter->right_to_left;
    mark.clip = figure->clip;
    if (!mark.erases)
        absorb_twins(sorter->drawing, &mark);
    drawing_add(sorter->drawing, mark);
}

/* Paint of the paper's colour erases. So does a pale fill inside a darker stroke, which leaves the
 * figure as a line drawing. */
static void add_figure(struct sorter *sorter, const struct svg_figure *figure) {
    struct points outline = outline_of(sorter, figure);
    for (size_t i = 0; i < outline.count; i++)
        outline.items[i].radius = (float)figure->radius;
    bool inked_stroke = is_ink(sorter, figure->stroke);
    double paper = lightness(sorter->paper);
    bool pale = inked_stroke && fabs(lightness(figure->fill) - paper) * figure->fill.a <
                                    fabs(lightness(figure->stroke) - paper) - 2 * SAME_COLOR;
    bool inked_fill = is_ink(sorter, figure->fill) && !pale;
    bool can_erase = drawing_count(sorter->drawing) > 0;
    bool has_line =
        inked_stroke ? !inked_fill : figure->stroke.a > 0.5 && (can_erase || inked_fill);
    struct mark line = {MARK_LINE, .erases = !inked_stroke};
    figure->node->decisions[SVG_PALE_FILL] += pale && figure->fill.a > 0;
    if (has_line && figure->strokes_first)
        add_mark(sorter, figure, line);
    if (inked_fill)
        add_mark(
            sorter, figure,
            (struct mark){MARK_SHAPE, .rim = inked_stroke ? figure->outline : (struct span){0}});
    else if (figure->fill.a > 0.5 && (can_erase || figure->strokes_first))
        add_mark(sorter, figure, (struct mark){MARK_SHAPE, .erases = true});
    if (has_line && !figure->strokes_first)
        add_mark(sorter, figure, line);
}

static struct clip clip_of_box(struct path *path, struct box box) {
    struct point corners[] = {{box.left, box.top},
                              {box.right, box.top},
                              {box.right, box.bottom},
                              {box.left, box.bottom},
                              {box.left, box.top}};
    struct clip clip = {{path->count}, box};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        path_add(path, (struct pen_point){corners[i], .starts = i == 0});
    clip.outline.count = path->count - clip.outline.first;
    return clip;
}

/* A browser cuts the drawing at the edge. A page that was merely fitted too tightly round the
 * lines' middles leaves them whole. */
static void cut_at_edge(struct svg_figures *figures, struct drawing *drawing) {
    if (!drawing_count(drawing))
        return;
    struct box shown = {0, 0, figures->size.x, figures->size.y};
    struct box allowed = box_grow(box_join(shown, figures->page), OVERRUN * box_diagonal(shown));
    struct mark *marks = drawing_mark(drawing, 0);
    for (size_t m = 0; m < drawing_count(drawing); m++)
        figures->is_cut |=
            marks[m].points.count && !marks[m].erases &&
            !box_holds(allowed, points_spine(path_slice(&drawing->path, marks[m].points)));
    if (!figures->is_cut)
        return;
    struct clip clip = clip_of_box(&drawing->path, shown);
    for (size_t m = 0; m < drawing_count(drawing); m++)
        if (!marks[m].clip.outline.count &&
            !box_holds(shown, drawing_mark_bounds(drawing, &marks[m])))
            marks[m].clip = clip;
}

static struct svg_paper sort_figures(const struct svg_figures *figures, bool right_to_left,
                                     struct drawing *drawing, struct warnings *warnings) {
    struct sorter sorter = {drawing, (struct svg_figure *)figures->list.data,
                            figures->list.size / sizeof(struct svg_figure),
                            .right_to_left = right_to_left};
    if (!sorter.count)
        return (struct svg_paper){{1, 1, 1, 1}, true};
    drop_unseen(&sorter, figures->page, warnings);
    find_paper(&sorter, figures->page);
    measure_writing(&sorter);
    for (const struct svg_figure *figure = sorter.figures; figure < sorter.figures + sorter.count;
         figure++) {
        if (is_stationery(&sorter, figure, figures->page)) {
            warnings_add(warnings, "the border and the pale ruling of the SVG's page are left out");
            leave_out(figure);
        } else if (is_wash(&sorter, figure)) {
            warnings_add(warnings, "the SVG's highlighter, or other pale and broad paint, would "
                                   "hide the writing, so it is left out");
            leave_out(figure);
        } else {
            add_figure(&sorter, figure);
        }
    }
    return (struct svg_paper){sorter.paper, sorter.has_paper};
}

static bool read_figures(struct svg_tree *tree, struct svg_figures *figures,
                         struct svg_options options, struct drawing *drawing,
                         struct warnings *warnings, struct error *err) {
    struct svg_paper paper = sort_figures(figures, options.right_to_left, drawing, warnings);
    cut_at_edge(figures, drawing);
    int side =
        options.raster_side ? options.raster_side : CLAMPED(options.side, LEAST_SIDE, MOST_SIDE);
    return (options.keep_order || !drawing_count(drawing) ||
            svg_order_letters(drawing, options.right_to_left, warnings, err)) &&
           svg_ink_settle(tree, figures, paper, side, options.right_to_left, drawing, warnings,
                          err);
}

bool svg_read(struct bytes file, struct svg_options options, struct drawing *drawing,
              struct image *picture, struct warnings *warnings, struct error *err) {
    struct svg_tree tree = {0};
    struct svg_figures figures = {0};
    struct warnings of_paths = {0};
    bool ok = svg_tree_parse(&tree, file, err) && svg_style_apply(&tree, err) &&
              svg_figures_collect(&tree, &drawing->path, &figures, &of_paths, err) &&
              read_figures(&tree, &figures, options, drawing, &of_paths, err);
    if (drawing_count(drawing))
        warnings_merge(warnings, &of_paths);
    else
        ok = ok && svg_picture_read(&tree, &figures, options.image_pixels, picture, warnings, err);
    svg_figures_release(&figures);
    svg_tree_release(&tree);
    return ok &&
           (drawing_count(drawing) || picture->pixels ||
            fail(err, ERR_NOTHING_TO_DRAW,
                 "there is nothing to draw: the SVG shows no path or shape on its page, "
                 "beside any background; turn its text into paths, or send its image as `scan`"));
}
