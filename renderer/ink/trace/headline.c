#include "renderer/ink/trace/headline.h"

#include <stdlib.h>

/* A headline spans this share of its word, at least. */
static const double LEAST_SPAN = 0.3;

/* The middle of the row of texels that has the most points, and the ink's half-width there. */
static bool find_row(struct graph *graph, struct box box, struct pen_point *found) {
    struct row {
        double count, radii;
    } *rows = arena_alloc(&graph->arena, (size_t)box_height(box) + 1, sizeof *rows), *best = rows;
    if (!rows)
        return false;
    for (size_t i = 0; i < graph->points.count; i++) {
        struct row *row = &rows[(size_t)(graph->points.items[i].at.y - box.top)];
        row->count++;
        row->radii += graph->points.items[i].radius;
        best = row->count > best->count ? row : best;
    }
    *found = (struct pen_point){{0, box.top + (double)(best - rows)},
                                .radius = (float)(best->radii / best->count)};
    return true;
}

static int by_start(const void *left, const void *right, void *graph) {
    int a = *(const int *)left, b = *(const int *)right;
    double order = graph_point(graph, a, 0).at.x - graph_point(graph, b, 0).at.x;
    return order != 0 ? (order > 0) - (order < 0) : a - b;
}

bool headline_take(struct route *route, struct graph *graph, struct error *err) {
    if (!graph->points.count)
        return true;
    struct box word = points_spine(path_from(&graph->points, 0));
    struct pen_point row;
    if (!find_row(graph, word, &row))
        return fail_memory(err);
    double reach = 1.5 * row.radius + 1, span = 0; /* centre lines sag where a stem joins */
    struct box band = {word.left, row.at.y - reach, word.right, row.at.y + reach};
    int *ends = route->ends + route->count, count = 0;
    for (int line = 0; line < graph->line_count; line++)
        if (!graph->lines[line].gone && box_holds(band, graph->lines[line].box)) {
            ends[count++] = 2 * line + (graph_point(graph, 2 * line, 0).at.x >
                                        graph_point(graph, 2 * line + 1, 0).at.x);
            span += box_width(graph->lines[line].box);
        }
    if (span < LEAST_SPAN * box_width(word))
        return true;
    qsort_r(ends, (size_t)count, sizeof *ends, by_start, graph);
    for (int i = 0; i < count; i++)
        graph->lines[ends[i] / 2].gone = true;
    route->count += count;
    return true;
}
