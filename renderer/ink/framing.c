#include "renderer/ink/framing.h"

/* A side that follows from the ink's aspect is at most TALLEST times the default width, or the
 * other side if that is more; but a line of writing may be as long as the limits allow. */
enum { DEFAULT_WIDTH = 800, TALLEST = 4 };

static const double LARGEST_COORDINATE = 1e15, SMALLEST_DRAWING = 1e-9;

static bool is_inked_line(const struct mark *mark) {
    return mark->kind == MARK_LINE && !mark->erases;
}

static bool check_coordinates(struct points points, struct error *err) {
    for (size_t i = 0; i < points.count; i++)
        if (!(point_length(points.items[i].at) + points.items[i].radius < LARGEST_COORDINATE))
            return fail(err, ERR_BAD_VALUE,
                        "the handwriting has a coordinate or width beyond %g; scale it down",
                        LARGEST_COORDINATE);
    return true;
}

/* Of the inked lines, by length, with a dot counting as much as its width. */
struct radii {
    double mean, largest;
};

static struct radii measure_radii(const struct drawing *drawing) {
    double sum = 0, weights = 0, largest = 0;
    for (size_t m = 0; m < drawing_count(drawing); m++) {
        const struct mark *mark = drawing_mark(drawing, m);
        struct points points = path_slice(&drawing->path, mark->points);
        for (size_t i = 0; i < points.count && is_inked_line(mark); i++) {
            double radius = points.items[i].radius;
            double weight = points.items[i].starts ? 2 * radius : points_step(points, i);
            sum += radius * weight;
            weights += weight;
            largest = fmax(largest, radius);
        }
    }
    return sum > 0 ? (struct radii){sum / weights, largest} : (struct radii){1, 1};
}

/* What must fit in the texture, in the drawing's units. */
static struct box framed_box(const struct drawing *drawing, const struct ink_options *options,
                             struct radii radii) {
    struct box box = drawing_bounds(drawing, options->pen_width == 0);
    /* A lone dot stays a dot, rather than a disc as large as the picture. */
    if (box_diagonal(drawing_bounds(drawing, false)) < SMALLEST_DRAWING)
        return box_grow(box, fmax(radii.largest * 24, SMALLEST_DRAWING));
    if (options->padding >= 0)
        return box_grow(box, SMALLEST_DRAWING);
    return box_grow(box, 0.1 * fmin(box_width(box), box_height(box)) + 0.015 * box_diagonal(box));
}

/* In whole texels, and no more than the limits allow beside `other`. */
static int limit_side(double side, int other, const struct limits *limits) {
    double most = fmin((double)limits->frame_side, floor((double)limits->frame_pixels / other));
    return (int)fmax(fmin(ceil(side - 1e-6), most), 1);
}

/* The side that goes with `given`, for ink of this aspect inside a margin. */
static int other_side(int given, double aspect, double margin, double most,
                      const struct limits *limits) {
    return limit_side(fmin(fmax((given - 2 * margin) * aspect, 1) + 2 * margin, most), given,
                      limits);
}

/* For a drawing with a scale of its own, the sides that the job leaves free follow from that. */
static struct rect size_at_scale(double scale, const struct ink_options *options, struct box box,
                                 double margin) {
    const struct limits *limits = options->limits;
    int width = options->width, height = options->height;
    if (!width)
        width = limit_side(box_width(box) * scale + 2 * margin, GREATER(height, 1), limits);
    if (!height)
        height = limit_side(box_height(box) * scale + 2 * margin, width, limits);
    return (struct rect){0, 0, width, height};
}

static struct rect choose_size(const struct drawing *drawing, const struct ink_options *options,
                               struct box box, double margin) {
    if (drawing->scale > 0)
        return size_at_scale(drawing->scale, options, box, margin);
    const struct limits *limits = options->limits;
    int width = options->width, height = options->height;
    if (!width && !height) {
        double own = drawing->scan.values ? ceil(box_width(box) + 2 * margin) : DEFAULT_WIDTH;
        width = (int)fmin(fmin(own, DEFAULT_WIDTH), (double)limits->frame_side);
    }
    if (!height)
        height = other_side(width, box_height(box) / box_width(box), margin,
                            TALLEST * GREATER(width, DEFAULT_WIDTH), limits);
    else if (!width)
        width = other_side(height, box_width(box) / box_height(box), margin, INFINITY, limits);
    return (struct rect){0, 0, width, height};
}

static void scale_pen(struct drawing *drawing, double factor) {
    for (size_t m = 0; m < drawing_count(drawing); m++) {
        const struct mark *mark = drawing_mark(drawing, m);
        struct points points = path_slice(&drawing->path, mark->points);
        for (size_t i = 0; i < points.count && is_inked_line(mark); i++)
            points.items[i].radius = (float)(points.items[i].radius * factor);
    }
}

static double fitting_scale(struct rect area, struct box box, double margin) {
    return fmin((area.width - 2 * margin) / box_width(box),
                (area.height - 2 * margin) / box_height(box));
}

/* The usual padding gives way to a drawing's own scale, but the job's does not. */
static double choose_scale(const struct drawing *drawing, const struct ink_options *options,
                           struct rect area, struct box box, double margin) {
    if (drawing->scale == 0)
        return fitting_scale(area, box, margin);
    struct box ink = box_grow(drawing_bounds(drawing, options->pen_width == 0), SMALLEST_DRAWING);
    if (drawing->scale <= fitting_scale(area, ink, margin))
        return drawing->scale;
    warnings_add(options->warnings, "the text does not fit at its size, so it is made smaller; "
                                    "lower size, set wrap, or give it more room");
    return fitting_scale(area, box, margin);
}

bool framing_fit(struct drawing *drawing, const struct ink_options *options,
                 struct framing *framing, struct error *err) {
    struct points all = path_from(&drawing->path, 0);
    if (!check_coordinates(all, err))
        return false;
    if (box_is_empty(drawing_bounds(drawing, true)))
        return fail(err, ERR_NOTHING_TO_DRAW,
                    "there is nothing to draw: the handwriting leaves no ink");
    struct radii radii = measure_radii(drawing);
    struct box box = framed_box(drawing, options, radii);
    double margin = fmax(options->padding, 0) + options->pen_width / 2 * radii.largest / radii.mean;
    struct rect area = choose_size(drawing, options, box, margin);
    double scale = choose_scale(drawing, options, area, box, margin);
    if (!(scale > 0))
        return fail(err, ERR_BAD_VALUE,
                    "padding and pen_width take %.0f pixels on each side, which leaves no room in "
                    "%d x %d; lower them, or ask for a larger picture",
                    margin, area.width, area.height);
    double spare = fmax(area.width - 2 * margin - box_width(box) * scale, 0);
    struct point centre = {(area.width + drawing->side * spare) / 2, area.height / 2.0};
    *framing = (struct framing){
        area, affine_place(scale, point_subtract(centre, point_scale(box_centre(box), scale)))};
    points_transform(all, framing->map);
    if (options->pen_width > 0)
        scale_pen(drawing, options->pen_width / 2 / (radii.mean * scale));
    return true;
}
