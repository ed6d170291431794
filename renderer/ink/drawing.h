/* Handwriting as every reader gives it: marks in the order of writing, in any unit. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/ink/trace/trace.h"

enum mark_kind {
    MARK_LINE,  /* strokes of a pen */
    MARK_SHAPE, /* the inside of an outline */
    MARK_SCAN   /* the drawing's scan; its points, if it has any, are the pen's way */
};

/* Nothing shows outside it. */
struct clip {
    struct span outline; /* empty for no clip */
    struct box box;      /* around the outline, as the reader gave it */
    bool even_odd;
};

/* Shapes and scans do not say how they were written, so the tracer guesses. */
struct mark {
    enum mark_kind kind;
    struct span points;
    struct span rim; /* strokes that are part of a shape; may be empty */
    struct clip clip;
    bool erases, even_odd, right_to_left;
    enum stroke_rules rules;
};

/* Owns everything; start from {0}. */
struct drawing {
    struct path path; /* holds the marks' spans */
    struct buffer marks;
    struct mask scan;
    bool timed;   /* its points have recorded times */
    double scale; /* texels to a unit, where it fits so; 0: as large as fits */
    double side;  /* where there is room to spare, -1 keeps it to the left and 1 to the right */
};

static inline void drawing_add(struct drawing *drawing, struct mark mark) {
    buffer_append(&drawing->marks, &mark, sizeof mark);
}

static inline size_t drawing_count(const struct drawing *drawing) {
    return drawing->marks.size / sizeof(struct mark);
}

static inline struct mark *drawing_mark(const struct drawing *drawing, size_t index) {
    return (struct mark *)drawing->marks.data + index;
}

/* Around a mark, in its drawing's present units and before any clip. */
static inline struct box drawing_mark_bounds(const struct drawing *drawing,
                                             const struct mark *mark) {
    struct points points = path_slice(&drawing->path, mark->points);
    if (mark->kind == MARK_SHAPE)
        return box_join(points_spine(points), points_bounds(path_slice(&drawing->path, mark->rim)));
    return mark->kind == MARK_SCAN ? mask_bounds(&drawing->scan) : points_bounds(points);
}

/* Around all its ink, within the clips. Without the pen, a line has no width. */
static inline struct box drawing_bounds(const struct drawing *drawing, bool with_pen) {
    struct box all = BOX_EMPTY;
    for (size_t m = 0; m < drawing_count(drawing); m++) {
        const struct mark *mark = drawing_mark(drawing, m);
        struct points points = path_slice(&drawing->path, mark->points);
        struct box box = with_pen || mark->kind != MARK_LINE ? drawing_mark_bounds(drawing, mark)
                                                             : points_spine(points);
        if (!mark->erases)
            all = box_join(all, mark->clip.outline.count ? box_meet(box, mark->clip.box) : box);
    }
    return all;
}

static inline void drawing_release(struct drawing *drawing) {
    path_release(&drawing->path);
    buffer_release(&drawing->marks);
    mask_release(&drawing->scan);
}
