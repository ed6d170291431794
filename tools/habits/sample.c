#include "tools/habits/sample.h"

#include <stdlib.h>

/* In pen radii: how far apart the pen's places are taken, and how much of its way is too recent to
 * count as ink that was there before. */
static const double STEP = 2.0 / 3, RECENT = 6;

/* A line, with the votes of its visits. */
struct written_line {
    int line;
    double times, visits, forward;
};

static void resample(struct points strokes, double step, struct path *out) {
    double ahead = 0;
    for (size_t i = 0; i < strokes.count; i++) {
        double length = points_step(strokes, i);
        if (strokes.items[i].starts) {
            path_add(out, strokes.items[i]);
            ahead = step;
        }
        while (ahead < length) {
            path_add(out, pen_point_mix(strokes.items[i - 1], strokes.items[i], ahead / length));
            ahead += step;
        }
        ahead -= length;
    }
}

static bool draw(struct points pen, double radius, struct mask *mask, struct error *err) {
    struct rect all = {-1000, -1000, 8000, 8000};
    if (!mask_create(mask, box_texels(box_grow(points_spine(pen), radius + 1), all), err))
        return false;
    for (size_t i = 0; i < pen.count; i++) {
        struct rect near = box_texels(box_grow(box_at(pen.items[i].at), radius), mask->area);
        for (int y = near.y; y < near.y + near.height; y++)
            for (int x = near.x; x < near.x + near.width; x++) {
                struct point off = {x + 0.5 - pen.items[i].at.x, y + 0.5 - pen.items[i].at.y};
                if (point_dot(off, off) < radius * radius)
                    mask->values[mask_index(mask, x, y)] = 255;
            }
    }
    return true;
}

static double squared_distance(struct point a, struct point b) {
    return point_dot(point_subtract(a, b), point_subtract(a, b));
}

static bool is_fresh(struct points pen, size_t index, double radius) {
    for (size_t i = 0; i + (size_t)(RECENT / STEP) <= index; i++)
        if (squared_distance(pen.items[i].at, pen.items[index].at) < 4 * radius * radius)
            return false;
    return true;
}

static struct graph_place nearest_place(const struct graph *graph, struct visit visit,
                                        double reach) {
    struct graph_place best = {GRAPH_NONE};
    double least = reach * reach;
    for (int end = 0; end < 2 * graph->line_count; end += 2) {
        const struct graph_line *line = &graph->lines[end / 2];
        if (line->gone || !box_holds(box_grow(line->box, reach), box_at(visit.at)))
            continue;
        for (size_t i = 0; i < line->points.count; i++) {
            double distance = squared_distance(graph_point(graph, end, i).at, visit.at);
            if (distance < least) {
                least = distance;
                best = (struct graph_place){end, i};
            }
        }
    }
    if (best.end == GRAPH_NONE)
        return best;
    size_t last = graph_line_size(graph, best.end) - 1;
    struct point way =
        point_subtract(graph_point(graph, best.end, LESSER(best.index + 3, last)).at,
                       graph_point(graph, best.end, best.index - LESSER(best.index, 3)).at);
    return point_dot(way, visit.heading) < 0 ? (struct graph_place){best.end ^ 1, last - best.index}
                                             : best;
}

static bool find_visits(struct sample *sample, struct points pen, double radius,
                        struct error *err) {
    sample->visits = arena_alloc(&sample->graph.arena, pen.count, sizeof *sample->visits);
    if (!sample->visits)
        return fail_memory(err);
    int stroke = 0;
    for (size_t i = 0; i < pen.count; i++) {
        stroke += pen.items[i].starts;
        size_t before = i - !pen.items[i].starts;
        size_t after = i + (i + 1 < pen.count && !pen.items[i + 1].starts);
        struct visit visit = {pen.items[i].at,
                              point_heading(pen.items[before].at, pen.items[after].at), stroke, i};
        if (!is_fresh(pen, i, radius))
            continue;
        visit.place = nearest_place(&sample->graph, visit, 3 * radius);
        if (visit.place.end != GRAPH_NONE)
            sample->visits[sample->visit_count++] = visit;
    }
    return true;
}

bool sample_create(struct sample *sample, struct points strokes, double pen_radius,
                   struct error *err) {
    struct path pen = {0};
    struct mask mask = {0};
    struct skeleton skeleton = {0};
    *sample = (struct sample){0};
    resample(strokes, STEP * pen_radius, &pen);
    bool ok = path_check(&pen, err) && draw(path_from(&pen, 0), pen_radius, &mask, err) &&
              skeleton_create(&skeleton, &mask, err) &&
              graph_create(&sample->graph, &skeleton, err) &&
              pieces_find(&sample->pieces, &sample->graph, err) &&
              find_visits(sample, path_from(&pen, 0), pen_radius, err);
    skeleton_release(&skeleton);
    mask_release(&mask);
    path_release(&pen);
    return ok;
}

/* A line that is too short to have a visit of its own takes the nearest. */
static struct written_line tally(const struct sample *sample, int line) {
    struct written_line votes = {line};
    struct point middle = box_centre(sample->graph.lines[line].box);
    const struct visit *nearest = sample->visits;
    for (const struct visit *visit = nearest; visit < sample->visits + sample->visit_count;
         visit++) {
        if (squared_distance(visit->at, middle) < squared_distance(nearest->at, middle))
            nearest = visit;
        if (visit->place.end / 2 != line)
            continue;
        votes.times += (double)visit->time;
        votes.visits++;
        votes.forward += visit->place.end % 2 ? -1 : 1;
    }
    if (votes.visits > 0)
        return votes;
    return (struct written_line){line, (double)nearest->time, 1,
                                 point_dot(nearest->heading, sample->graph.ends[2 * line].heading)};
}

static int by_time(const void *left, const void *right) {
    const struct written_line *a = left, *b = right;
    double order = a->times / a->visits - b->times / b->visits;
    return order != 0 ? (order > 0) - (order < 0) : a->line - b->line;
}

bool sample_true_route(struct sample *sample, struct piece_lines lines, int **ends,
                       struct error *err) {
    size_t count = (size_t)lines.count;
    struct written_line *written = arena_alloc(&sample->graph.arena, count, sizeof *written);
    *ends = arena_alloc(&sample->graph.arena, count, sizeof **ends);
    if (!written || !*ends)
        return fail_memory(err);
    for (size_t i = 0; i < count; i++)
        written[i] = tally(sample, lines.items[i]);
    qsort(written, count, sizeof *written, by_time);
    for (size_t i = 0; i < count; i++)
        (*ends)[i] = 2 * written[i].line + (written[i].forward < 0);
    return true;
}
