#include "renderer/ink/ink.h"

#include "renderer/ink/canvas.h"
#include "renderer/ink/framing.h"
#include "renderer/ink/trace/trace.h"

/* In texels. Any thinner, and a line would break up. */
static const float THINNEST_RADIUS = 0.5F;
static const double SMALLEST_LEGIBLE_LETTER = 4;

/* Work is counted in visits to a texel. The allowance is a few seconds' worth. */
static const double BASE_WORK = 5e8, WORK_PER_TEXEL = 64;
static const double SHAPE_WORK_PER_TEXEL = 8, OUTLINE_WORK_PER_TEXEL = 400;

struct painter {
    const struct drawing *drawing;
    const struct ink_options *options;
    struct framing framing;
    struct canvas canvas;
    struct path pen; /* all that has been written, in texels */
    struct mask clip;
    struct span clip_outline; /* which `clip` was made from */
    double work_left;
    bool untimed; /* so nothing is traced */
};

static bool spend(struct painter *painter, double work, struct error *err) {
    painter->work_left -= work;
    return painter->work_left >= 0 ||
           fail(err, ERR_LIMIT,
                "the handwriting covers the picture too many times over; send fewer strokes or "
                "shapes, or use a thinner pen");
}

/* Adds points up to `to`, close enough for the pace to vary and for lines to be cheap to draw. */
static void add_line(struct path *path, struct pen_point from, struct pen_point to) {
    double longest = fmax(4, fminf(from.radius, to.radius) / 2);
    int pieces = (int)fmin(ceil(point_distance(from.at, to.at) / longest), PATH_MAX_POINTS);
    for (int i = 1; i < pieces && !path->failed; i++)
        path_add(path, pen_point_mix(from, to, (double)i / pieces));
    to.starts = false;
    path_add(path, to);
}

static struct pen_point visible(struct pen_point point) {
    point.radius = fmaxf(point.radius, THINNEST_RADIUS);
    return point;
}

static void add_stroke(struct path *path, struct points stroke) {
    struct pen_point from = visible(stroke.items[0]);
    if (points_length(stroke) == 0) {
        struct pen_point touch = {from.at, from.time, from.radius / 3, .starts = true};
        path_add(path, touch); /* a dot spreads from its middle */
        add_line(path, touch, from);
        return;
    }
    /* Pieces whose ends meet are one stroke, and the width of one runs into that of the next. */
    const struct pen_point *last = path->count ? &path->items[path->count - 1] : NULL;
    from.starts = !last || point_distance(last->at, from.at) > 0.5;
    float excess = from.starts ? 0 : last->radius - from.radius;
    if (fabsf(excess) > from.radius) /* it is another pen */
        excess = 0;
    from.radius += excess;
    path_add(path, from);
    for (size_t i = 1; i < stroke.count; i++) {
        struct pen_point to = visible(stroke.items[i]);
        if (i + 1 < stroke.count && point_distance(from.at, to.at) < fmax(0.5, to.radius / 8))
            continue;
        excess *= expf((float)-point_distance(from.at, to.at) / (3 * to.radius));
        to.radius += excess;
        add_line(path, from, to);
        from = to;
    }
}

static bool add_strokes(struct path *path, struct points strokes, struct error *err) {
    for (struct points stroke; points_take_stroke(&strokes, &stroke);)
        add_stroke(path, stroke);
    return path_check(path, err);
}

/* Spends what drawing the strokes will take. `scratch` gathers their points, which have a limit. */
static bool reckon_lines(struct painter *painter, struct points strokes, struct path *scratch,
                         struct error *err) {
    size_t first = scratch->count;
    return add_strokes(scratch, strokes, err) &&
           spend(painter, canvas_work(&painter->canvas, path_from(scratch, first)), err);
}

static double fill_work(struct rect area, struct points outline) {
    return (double)rect_area(area) / 16 + OUTLINE_WORK_PER_TEXEL * points_length(outline) +
           (double)outline.count;
}

static struct rect shape_texels(const struct painter *painter, const struct mark *mark) {
    struct rect all = painter->framing.area;
    return mark->kind == MARK_SCAN
               ? all
               : box_texels(box_grow(drawing_mark_bounds(painter->drawing, mark), 1), all);
}

/* Refuses a drawing that is too much work before any of it is done. */
static bool reckon_marks(struct painter *painter, struct error *err) {
    const struct path *path = &painter->drawing->path;
    struct path scratch = {0};
    struct span clip = {0};
    bool ok = true;
    for (size_t m = 0; ok && m < drawing_count(painter->drawing); m++) {
        const struct mark *mark = drawing_mark(painter->drawing, m);
        double work = 0;
        if (mark->clip.outline.count && !span_equals(mark->clip.outline, clip)) {
            clip = mark->clip.outline;
            work += fill_work(painter->framing.area, path_slice(path, clip));
        }
        if (mark->kind != MARK_LINE) {
            struct rect area = shape_texels(painter, mark);
            work += fill_work(area, path_slice(path, mark->points)) +
                    SHAPE_WORK_PER_TEXEL * (double)rect_area(area);
        }
        struct span lines = mark->kind == MARK_LINE ? mark->points : mark->rim;
        ok = spend(painter, work, err) &&
             reckon_lines(painter, path_slice(path, lines), &scratch, err);
    }
    path_release(&scratch);
    return ok;
}

/* Adds strokes to `path` and draws them. */
static bool draw(struct canvas *canvas, struct path *path, struct points strokes,
                 struct error *err) {
    size_t first = path->count;
    if (!add_strokes(path, strokes, err))
        return false;
    canvas_draw(canvas, path, first + 1);
    return true;
}

/* The tracer's lines are not known beforehand, so they are reckoned as they come. */
static bool draw_traced(struct painter *painter, struct canvas *canvas, struct points strokes,
                        struct error *err) {
    struct path scratch = {0};
    bool ok =
        reckon_lines(painter, strokes, &scratch, err) && draw(canvas, &painter->pen, strokes, err);
    path_release(&scratch);
    return ok;
}

/* Draws strokes that are no part of the pen's way. */
static bool draw_aside(struct canvas *canvas, struct points strokes, struct error *err) {
    struct path path = {0};
    bool ok = draw(canvas, &path, strokes, err);
    path_release(&path);
    return ok;
}

static bool set_clip(struct painter *painter, struct clip clip, struct error *err) {
    painter->canvas.clip = clip.outline.count ? &painter->clip : NULL;
    if (!clip.outline.count || span_equals(clip.outline, painter->clip_outline))
        return true;
    painter->clip_outline = clip.outline;
    mask_release(&painter->clip);
    return mask_create(&painter->clip, painter->framing.area, err) &&
           mask_fill(&painter->clip, path_slice(&painter->drawing->path, clip.outline),
                     clip.even_odd, err);
}

/* Draws a shape or a scan on a canvas of its own. */
static bool draw_alone(struct painter *painter, const struct mark *mark, struct canvas *alone,
                       struct error *err) {
    if (!canvas_create(alone, shape_texels(painter, mark), false, err))
        return false;
    if (mark->kind == MARK_SCAN) {
        mask_resample(&alone->coverage, &painter->drawing->scan, painter->framing.map);
        return true;
    }
    const struct path *path = &painter->drawing->path;
    return mask_fill(&alone->coverage, path_slice(path, mark->points), mark->even_odd, err) &&
           draw_aside(alone, path_slice(path, mark->rim), err);
}

/* Reveals a shape as a pen moves along its centre line, or has the job's own pen draw that line. */
static bool paint_traced(struct painter *painter, const struct mark *mark, struct error *err) {
    struct canvas alone = {0}, guide = {0};
    struct path centre = {0};
    if (mark->kind == MARK_SCAN)
        path_append(&centre, path_slice(&painter->drawing->path, mark->points));
    bool ok = draw_alone(painter, mark, &alone, err) &&
              (mark->erases || painter->untimed || centre.count ||
               trace_mask(&alone.coverage, mark->right_to_left, mark->rules, &centre, err));
    if (ok && painter->options->pen_width > 0 && !mark->erases) {
        for (size_t i = 0; i < centre.count; i++)
            centre.items[i].radius = (float)painter->options->pen_width / 2;
        ok = draw_traced(painter, &painter->canvas, path_from(&centre, 0), err);
    } else if (ok) {
        ok = canvas_create(&guide, alone.coverage.area, painter->options->reverse, err) &&
             draw_traced(painter, &guide, path_from(&centre, 0), err) &&
             canvas_draw_shape(&painter->canvas, &alone.coverage, &guide, err);
    }
    path_release(&centre);
    canvas_release(&guide);
    canvas_release(&alone);
    return ok;
}

static bool paint(struct painter *painter, const struct mark *mark, struct error *err) {
    painter->canvas.erasing = mark->erases;
    if (!set_clip(painter, mark->clip, err))
        return false;
    if (mark->kind != MARK_LINE)
        return paint_traced(painter, mark, err);
    struct points strokes = path_slice(&painter->drawing->path, mark->points);
    return mark->erases ? draw_aside(&painter->canvas, strokes, err)
                        : draw(&painter->canvas, &painter->pen, strokes, err);
}

static enum pace choose_pace(const struct drawing *drawing, const struct ink_options *options) {
    if (options->pace == PACE_NATURAL || options->pace == PACE_UNIFORM)
        return options->pace;
    if (options->pace == PACE_RECORDED && !drawing->timed)
        warnings_add(
            options->warnings,
            "timing is \"recorded\", but the handwriting has no times; \"natural\" is used");
    return drawing->timed ? PACE_RECORDED : PACE_NATURAL;
}

static bool paint_all(struct painter *painter, struct error *err) {
    struct rect area = painter->framing.area;
    painter->work_left = BASE_WORK + WORK_PER_TEXEL * (double)rect_area(area);
    bool ok = canvas_create(&painter->canvas, area, painter->options->reverse, err) &&
              reckon_marks(painter, err);
    for (size_t m = 0; ok && m < drawing_count(painter->drawing); m++)
        ok = paint(painter, drawing_mark(painter->drawing, m), err);
    return ok;
}

static void release_painter(struct painter *painter) {
    canvas_release(&painter->canvas);
    mask_release(&painter->clip);
    path_release(&painter->pen);
}

bool ink_cover(const struct drawing *drawing, struct framing framing, struct mask *coverage,
               struct error *err) {
    struct drawing moved = {.marks = drawing->marks};
    path_append(&moved.path, path_from(&drawing->path, 0));
    points_transform(path_from(&moved.path, 0), framing.map);
    struct painter painter = {&moved, &(struct ink_options){0}, framing, .untimed = true};
    bool ok = path_check(&moved.path, err) && paint_all(&painter, err);
    *coverage = painter.canvas.coverage;
    painter.canvas.coverage = (struct mask){0};
    release_painter(&painter);
    path_release(&moved.path);
    return ok;
}

bool ink_render(struct drawing *drawing, const struct ink_options *options, struct texture *texture,
                struct error *err) {
    struct painter painter = {.drawing = drawing, .options = options};
    bool ok = path_check(&drawing->path, err) && (!drawing->marks.failed || fail_memory(err)) &&
              framing_fit(drawing, options, &painter.framing, err) && paint_all(&painter, err);
    struct points pen = path_from(&painter.pen, 0);
    ok = ok && pace_points(pen, choose_pace(drawing, options), err) &&
         canvas_finish(&painter.canvas, pen, texture, err);
    if (ok && points_length(pen) > 0 && points_letter_size(pen) < SMALLEST_LEGIBLE_LETTER)
        warnings_add(options->warnings, "the handwriting is too small to read at this size; ask "
                                        "for a larger picture, or write shorter lines");
    release_painter(&painter);
    return ok;
}
