#include "renderer/ink/guide.h"

#include "renderer/ink/canvas.h"
#include "renderer/ink/ink.h"
#include "renderer/ink/trace/trace.h"

#include <stdlib.h>
#include <string.h>

enum { SOLID = 128 };

/* In texels: between the points of a line, and around a stroke that has been written. */
static const double STEP = 2, MARGIN = 3;

/* A line takes the width of its ink, up to this many times its own. */
static const double WIDEST = 4;

/* Marks past this much work say nothing more of the order. It is counted in texels. */
static const double MOST_WORK = 4e8, WORK_PER_POINT = 100;

struct guide {
    const struct drawing *drawing;
    int32_t *nearest_ink, *nearest_paper;
    struct canvas unwritten; /* an eraser's: only its coverage counts */
    struct path pen;
    double work;
};

static double distance_to(const struct guide *guide, const int32_t *nearest, struct point at) {
    struct rect area = guide->drawing->scan.area;
    if (!(at.x >= 0 && at.y >= 0 && at.x < area.width && at.y < area.height))
        return INFINITY;
    int32_t i = nearest[mask_index(&guide->drawing->scan, (int)at.x, (int)at.y)];
    int x = i % area.width, y = i / area.width;
    return i < 0 ? INFINITY : point_distance(at, (struct point){x + 0.5, y + 0.5});
}

/* Takes the ink around the pen's points from `first` on as written. */
static void mark_written(struct guide *guide, size_t first) {
    struct points points = path_from(&guide->pen, first);
    for (size_t i = 0; i < points.count && guide->work < MOST_WORK; i++) {
        struct pen_point dab[] = {points.items[i], points.items[i]};
        dab[0].radius = dab[1].radius = (float)(1.5 * dab[0].radius + MARGIN);
        dab[1].starts = false;
        size_t stride = (size_t)(dab[0].radius / 4 / STEP) + 1;
        if (i % stride && i + 1 < points.count && !points.items[i + 1].starts)
            continue;
        guide->work += canvas_work(&guide->unwritten, (struct points){dab, 2});
        canvas_draw(&guide->unwritten, &(struct path){dab, 2}, 1);
    }
}

/* A short piece of a longer line is only where that, unseen, crosses other ink. */
static void end_piece(struct guide *guide, size_t first, bool is_whole) {
    struct points piece = path_from(&guide->pen, first);
    if (!piece.count)
        return;
    float radius = piece.items[0].radius;
    for (struct pen_point *point = piece.items; point < piece.items + piece.count; point++) {
        double depth = distance_to(guide, guide->nearest_paper, point->at);
        point->radius = (float)CLAMPED(depth, radius, WIDEST * radius);
    }
    if (is_whole || points_length(piece) > 4 * radius + 2 * MARGIN)
        mark_written(guide, first);
    else
        guide->pen.count = first;
}

static void follow_line(struct guide *guide, struct points line) {
    size_t first = guide->pen.count;
    bool is_whole = true;
    for (size_t i = 0; i < line.count; i++) {
        int steps = (int)CLAMPED(ceil(points_step(line, i) / STEP), 1, PATH_MAX_POINTS);
        guide->work += WORK_PER_POINT * steps;
        for (int k = 1; k <= steps && guide->work < MOST_WORK; k++) {
            struct pen_point point =
                pen_point_mix(line.items[i ? i - 1 : 0], line.items[i], (double)k / steps);
            point.starts = guide->pen.count == first;
            if (distance_to(guide, guide->nearest_ink, point.at) <= fmax(STEP, point.radius / 2)) {
                path_add(&guide->pen, point);
                continue;
            }
            end_piece(guide, first, is_whole = false);
            first = guide->pen.count;
        }
    }
    end_piece(guide, first, is_whole);
}

static bool trace(struct guide *guide, const struct mask *ink, bool right_to_left,
                  struct error *err) {
    size_t first = guide->pen.count;
    if (!trace_mask(ink, right_to_left, STROKES_ALPHABET, &guide->pen, err))
        return false;
    mark_written(guide, first);
    return true;
}

static bool follow_shape(struct guide *guide, const struct mark *mark, struct error *err) {
    const struct mask *unwritten = &guide->unwritten.coverage;
    struct points outline = path_slice(&guide->drawing->path, mark->points);
    struct rect area = box_texels(drawing_mark_bounds(guide->drawing, mark), unwritten->area);
    guide->work += 8 * (double)(rect_area(area) + guide->drawing->path.count) +
                   WORK_PER_POINT * points_length(outline);
    if (guide->work >= MOST_WORK)
        return true;
    struct drawing alone = {.path = guide->drawing->path};
    struct mask shape = {0};
    drawing_add(&alone, *mark);
    bool ok = ink_cover(&alone, (struct framing){area, AFFINE_IDENTITY}, &shape, err);
    for (int y = area.y, i = 0; ok && y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++, i++)
            shape.values[i] =
                LESSER(shape.values[i], unwritten->values[mask_index(unwritten, x, y)]);
    ok = ok && trace(guide, &shape, mark->right_to_left, err);
    buffer_release(&alone.marks);
    mask_release(&shape);
    return ok;
}

static bool follow_marks(struct guide *guide, bool right_to_left, struct error *err) {
    const struct drawing *drawing = guide->drawing;
    memcpy(guide->unwritten.coverage.values, drawing->scan.values, rect_area(drawing->scan.area));
    guide->unwritten.erasing = true;
    for (size_t m = 0; m < drawing_count(drawing); m++) {
        const struct mark *mark = drawing_mark(drawing, m);
        struct points rest = path_slice(&drawing->path, mark->points), line;
        if (mark->erases)
            continue;
        if (mark->kind == MARK_SHAPE && !follow_shape(guide, mark, err))
            return false;
        while (mark->kind == MARK_LINE && points_take_stroke(&rest, &line))
            follow_line(guide, line);
    }
    return trace(guide, &guide->unwritten.coverage, right_to_left, err) &&
           path_check(&guide->pen, err);
}

bool guide_scan(struct drawing *drawing, bool right_to_left, struct error *err) {
    struct guide guide = {drawing, mask_nearest(&drawing->scan, SOLID, 255),
                          mask_nearest(&drawing->scan, 0, SOLID - 1)};
    bool ok = ((guide.nearest_ink && guide.nearest_paper) || fail_memory(err)) &&
              canvas_create(&guide.unwritten, drawing->scan.area, false, err) &&
              follow_marks(&guide, right_to_left, err);
    canvas_release(&guide.unwritten);
    free(guide.nearest_ink);
    free(guide.nearest_paper);
    path_release(&drawing->path);
    drawing->path = guide.pen;
    buffer_clear(&drawing->marks);
    drawing_add(drawing, (struct mark){MARK_SCAN, path_since(&drawing->path, 0)});
    return ok;
}
