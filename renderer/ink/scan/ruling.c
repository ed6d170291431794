/* Finds long straight lines by a Hough transform, and then follows each one, since pages bend. */
#include "renderer/ink/scan/ruling.h"

#include "renderer/base/buffer.h"
#include "renderer/ink/scan/histogram.h"
#include "renderer/ink/spread.h"

#include <stdlib.h>

/* Lines are looked for in a sample of columns, at slopes up to STEEPEST. */
enum { COLUMNS = 96, LEAST_VOTES = 36, BIN = 2, MOST_LINES = 200, LONGEST_SIDE = 8192 };
static const double STEEPEST = 0.5, LEAST_STEADY = 0.25;

/* So many lines are a ruling, however dark they are and wherever they end. */
enum { PLAINLY_RULED = 6 };

struct line {
    double y, slope; /* at the middle column */
    int thickness, peak, votes;
};

/* The picture, or its transpose, in which the lines run along x. */
struct view {
    uint8_t *values;
    int width, height;
    size_t x_stride, y_stride;
    int grain, thickest;
    struct line lines[MOST_LINES];
    int line_count;
};

/* A stretch of one column that stands out around a peak. */
struct run {
    int top, bottom, peak; /* the bottom is not part of it */
};

struct sighting {
    int x;
    struct run run;
    bool used;
};

struct search {
    struct sighting *sightings;
    size_t count;
    uint8_t *votes; /* by slope, then by y */
    int slopes, bins;
};

static uint8_t *value_at(const struct view *view, int x, int y) {
    return view->values + x * view->x_stride + y * view->y_stride;
}

/* Around y, down to half the contrast there; it is not followed far past a line's thickness. */
static struct run run_at(const struct view *view, int x, int y) {
    struct run run = {y, y + 1, *value_at(view, x, y)};
    int edge = run.peak / 2;
    while (run.top > GREATER(y - view->thickest, 0) && *value_at(view, x, run.top - 1) > edge)
        run.top--;
    while (run.bottom < LESSER(y + 1 + view->thickest, view->height) &&
           *value_at(view, x, run.bottom) > edge)
        run.bottom++;
    for (int v = run.top; v < run.bottom; v++)
        run.peak = GREATER(run.peak, *value_at(view, x, v));
    return run;
}

static double middle_of(struct run run) {
    return (run.top + run.bottom - 1) / 2.0;
}

static int column_x(const struct view *view, int column) {
    return (2 * column + 1) * view->width / (2 * COLUMNS);
}

static void sight_column(const struct view *view, int x, struct buffer *sightings) {
    for (int y = 0; y < view->height; y++) {
        int value = *value_at(view, x, y);
        if (value < view->grain)
            continue;
        struct sighting sighting = {x, run_at(view, x, y)};
        if (sighting.run.peak > value)
            continue;
        if (sighting.run.bottom - sighting.run.top <= view->thickest)
            buffer_append(sightings, &sighting, sizeof sighting);
        y = sighting.run.bottom;
    }
}

static double slope_of(const struct search *search, int index) {
    return STEEPEST * (2.0 * index / (search->slopes - 1) - 1);
}

static double y_at_middle(const struct view *view, const struct sighting *sighting, double slope) {
    return middle_of(sighting->run) - slope * (sighting->x - view->width / 2.0);
}

/* A vote goes to two bins, so that a line on the edge between them is not split. */
static void vote(const struct view *view, struct search *search, const struct sighting *sighting,
                 int change) {
    for (int s = 0; s < search->slopes; s++) {
        int bin = (int)floor(y_at_middle(view, sighting, slope_of(search, s)) / BIN);
        for (int b = GREATER(bin, 0); b <= LESSER(bin + 1, search->bins - 1); b++)
            search->votes[(size_t)s * search->bins + b] += change;
    }
}

/* Measures the line of one cell of votes, and takes its sightings out of the running. */
static struct line take_line(const struct view *view, struct search *search, size_t cell) {
    struct line line = {(double)(cell % search->bins) * BIN,
                        slope_of(search, (int)(cell / search->bins))};
    struct histogram thicknesses = {0}, peaks = {0};
    for (struct sighting *seen = search->sightings; seen < search->sightings + search->count;
         seen++) {
        if (seen->used || fabs(y_at_middle(view, seen, line.slope) - line.y) > 2 * BIN)
            continue;
        seen->used = true;
        vote(view, search, seen, -1);
        thicknesses.counts[seen->run.bottom - seen->run.top]++;
        peaks.counts[seen->run.peak]++;
        line.votes++;
    }
    line.thickness = histogram_quantile(&thicknesses, 0, 0.5);
    line.peak = histogram_quantile(&peaks, 0, 0.5);
    return line;
}

/* Looks for the line in column x, near y. */
static bool find_run(const struct view *view, const struct line *line, int x, double y,
                     struct run *run) {
    int reach = line->thickness / 2 + BIN, best = -1;
    for (int v = GREATER((int)y - reach, 0); v <= LESSER((int)y + reach, view->height - 1); v++)
        if (best < 0 || *value_at(view, x, v) > *value_at(view, x, best))
            best = v;
    if (best < 0 || *value_at(view, x, best) < line->peak / 3)
        return false;
    *run = run_at(view, x, best);
    return true;
}

static bool has_no_ink(const struct line *line, struct run run) {
    return run.bottom - run.top <= line->thickness * 3 / 2 + 1 &&
           run.peak <= line->peak * 3 / 2 + 8;
}

/* Follows a line outward from the middle, and may rub it out where no ink lies on it. Returns the
 * share of the width in which it runs on steadily, as a row of small letters does not. */
static double follow(const struct view *view, const struct line *line, bool erases) {
    int steady = 0, least_streak = view->width / 40 + 8;
    for (int way = -1; way <= 1; way += 2) {
        double y = line->y;
        for (int x = view->width / 2 + (way > 0), streak = 0; x >= 0 && x < view->width; x += way) {
            struct run run;
            bool bare = find_run(view, line, x, y, &run) && has_no_ink(line, run);
            streak = bare && fabs(middle_of(run) - y) <= 1.5 ? streak + 1 : 0;
            steady += streak == least_streak ? streak : streak > least_streak;
            if (bare && erases)
                for (int v = GREATER(run.top - 1, 0); v <= LESSER(run.bottom, view->height - 1);
                     v++)
                    *value_at(view, x, v) = 0;
            y = (bare ? mix(y, middle_of(run), 0.1) : y) + way * line->slope;
        }
    }
    return (double)steady / view->width;
}

static void take_lines(struct view *view, struct search *search) {
    for (size_t i = 0; i < search->count; i++)
        vote(view, search, &search->sightings[i], 1);
    size_t cells = (size_t)search->slopes * search->bins;
    for (int least = COLUMNS, taken = 0; least >= LEAST_VOTES; least -= 4)
        for (size_t cell = 0; cell < cells && taken < MOST_LINES; cell++) {
            if (search->votes[cell] < least)
                continue;
            struct line *line = &view->lines[view->line_count];
            *line = take_line(view, search, cell);
            view->line_count += follow(view, line, false) > LEAST_STEADY;
            taken++;
        }
}

static bool find_lines(struct view *view, struct error *err) {
    if (view->width < COLUMNS || GREATER(view->width, view->height) > LONGEST_SIDE)
        return true;
    struct buffer sightings = {0};
    for (int column = 0; column < COLUMNS; column++)
        sight_column(view, column_x(view, column), &sightings);
    struct search search = {
        (struct sighting *)sightings.data, sightings.size / sizeof(struct sighting),
        .slopes = (int)(STEEPEST * view->width / BIN) * 2 + 1, .bins = view->height / BIN + 2};
    search.votes = calloc((size_t)search.slopes, (size_t)search.bins);
    bool ok = (search.votes && !sightings.failed) || fail_memory(err);
    if (ok && search.count)
        take_lines(view, &search);
    free(search.votes);
    buffer_release(&sightings);
    return ok;
}

/* Longer than a letter's stem, even in a picture of a single line of writing. */
static bool is_long(const struct view *view, const struct line *line) {
    return line->votes * view->width > COLUMNS * view->height / 3;
}

static int count_long(const struct view *view) {
    int count = 0;
    for (int i = 0; i < view->line_count; i++)
        count += is_long(view, &view->lines[i]);
    return count;
}

static double y_on(const struct view *view, const struct line *line, int x) {
    return line->y + line->slope * (x - view->width / 2.0);
}

/* Whether it is straighter than a hand draws, where no ink lies on it. */
static bool is_dead_straight(const struct view *view, const struct line *line) {
    struct spread spread = {0};
    for (int column = 0; column < COLUMNS; column++) {
        int x = column_x(view, column);
        struct run run;
        if (find_run(view, line, x, y_on(view, line, x), &run) &&
            run.bottom - run.top <= line->thickness + 1)
            spread_add(&spread, (struct point){x, middle_of(run)});
    }
    return spread_axes(&spread).across < fmax(0.5, view->width / 2000.0);
}

/* The line that a form is signed on: level, and with writing over some of it but not all. */
static bool is_form_line(const struct view *view, const struct line *line, int ink) {
    if (view->x_stride != 1 || fabs(line->slope) > 0.1 || line->votes < COLUMNS / 2)
        return false;
    int written = 0, bare = 0;
    for (int column = 0; column < COLUMNS; column++) {
        int x = column_x(view, column), above = 0;
        double y = y_on(view, line, x);
        for (int v = 0; v < LESSER(y - line->thickness - 2 * BIN, view->height); v++)
            above = GREATER(above, *value_at(view, x, v));
        struct run run;
        written += above > ink / 3;
        bare += above <= ink / 3 && find_run(view, line, x, y, &run);
    }
    return written >= COLUMNS / 16 && bare >= COLUMNS / 6 && is_dead_straight(view, line);
}

/* A straight stroke of the pen must stay. A printed line is one of many, or of several that run
 * from edge to edge; or is fainter than the ink, and much so if it may be a hasty underline. */
static void erase_lines(const struct view *view, int ink, bool plainly_ruled, int *darkest) {
    int edge_to_edge = 0;
    for (int i = 0; i < view->line_count; i++)
        edge_to_edge += view->lines[i].votes >= COLUMNS - 4;
    for (const struct line *line = view->lines; line < view->lines + view->line_count; line++) {
        bool wide = line->votes >= COLUMNS * 3 / 4, alone = view->line_count == 1 && !wide;
        if ((plainly_ruled && is_long(view, line)) || (edge_to_edge >= 2 && wide) ||
            line->peak < (alone ? 0.4 : 0.7) * ink) {
            follow(view, line, true);
            *darkest = GREATER(*darkest, line->peak);
        } else if (is_form_line(view, line, ink)) {
            follow(view, line, true); /* as dark as ink, so no measure of what else is printed */
        }
    }
}

bool ruling_erase(struct mask *contrast, int grain, int *darkest, struct error *err) {
    int width = contrast->area.width, height = contrast->area.height;
    int thickest = LESSER(GREATER(width, height) / 160 + 3, 100);
    struct view rows = {contrast->values, width, height, 1, (size_t)width, grain, thickest};
    struct view columns = {contrast->values, height, width, (size_t)width, 1, grain, thickest};
    struct histogram histogram = histogram_of(contrast);
    int ink = histogram_quantile(&histogram, grain, 0.995);
    if (!find_lines(&rows, err) || !find_lines(&columns, err))
        return false;
    bool plainly_ruled = count_long(&rows) + count_long(&columns) >= PLAINLY_RULED;
    erase_lines(&rows, ink, plainly_ruled, darkest);
    erase_lines(&columns, ink, plainly_ruled, darkest);
    return true;
}
