#include "renderer/ink/trace/trace.h"

#include "renderer/ink/smooth.h"
#include "renderer/ink/trace/block.h"
#include "renderer/ink/trace/headline.h"

#include <stdlib.h>

static const struct affine MIRROR = {-1, 0, 0, 1, 0, 0};

/* The cosine of the sharpest turn by which a pen that has doubled back goes on. */
static const double SMOOTH = 0.5;

static void mirror(struct graph *graph) {
    points_transform(path_from(&graph->points, 0), MIRROR);
    for (int line = 0; line < graph->line_count; line++)
        graph->lines[line].box =
            points_spine(path_slice(&graph->points, graph->lines[line].points));
    for (int end = 0; end < 2 * graph->line_count; end++)
        graph->ends[end].heading.x *= -1;
}

static int by_left_edge(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    return a->box.left != b->box.left ? (a->box.left > b->box.left ? 1 : -1) : a->id - b->id;
}

static bool route_lines(struct route *route, struct graph *graph, struct error *err) {
    struct pieces pieces;
    return pieces_find(&pieces, graph, err) && reading_order(pieces.items, pieces.count, err) &&
           route_search(route, graph, &pieces, &FITTED_HABITS, err);
}

/* Without its headline, a word falls into letters and their signs. */
static bool route_hanging_word(struct route *route, struct graph *graph, struct error *err) {
    struct route headline = {arena_alloc(&graph->arena, (size_t)graph->line_count, sizeof(int))};
    struct pieces pieces;
    if (!headline.ends)
        return fail_memory(err);
    if (!headline_take(&headline, graph, err) || !pieces_find(&pieces, graph, err))
        return false;
    qsort(pieces.items, (size_t)pieces.count, sizeof *pieces.items, by_left_edge);
    if (!route_search(route, graph, &pieces, &FITTED_HABITS, err))
        return false;
    for (int i = 0; i < headline.count; i++)
        route->ends[route->count++] = headline.ends[i];
    return true;
}

static bool find_route(struct route *route, struct graph *graph, enum stroke_rules rules,
                       struct error *err) {
    *route = (struct route){arena_alloc(&graph->arena, (size_t)graph->line_count, sizeof(int))};
    if (!route->ends)
        return fail_memory(err);
    if (rules == STROKES_HEADLINE)
        return route_hanging_word(route, graph, err);
    if (rules != STROKES_BLOCK || graph->line_count > BLOCK_MOST_LINES)
        return route_lines(route, graph, err);
    block_route(route, graph);
    return true;
}

static void write_line(const struct graph *graph, int end, bool starts, struct path *strokes) {
    for (size_t i = 0; i < graph_line_size(graph, end); i++) {
        struct pen_point point = graph_point(graph, end, i);
        point.starts = starts && i == 0;
        path_add(strokes, point);
    }
}

/* The pen stays down where lines meet, and where it can double back, as up the stem of an n. */
static void write_route(const struct graph *graph, struct route route, struct path *strokes) {
    for (int i = 0; i < route.count; i++) {
        int end = route.ends[i], last = route.ends[i ? i - 1 : 0], node = graph->ends[end].node;
        bool meets = i && graph->ends[last ^ 1].node == node;
        bool doubles = i && !meets && graph->ends[last].node == node &&
                       graph_straightness(graph, last, end) > SMOOTH;
        if (doubles)
            write_line(graph, last ^ 1, false, strokes);
        write_line(graph, end, !meets && !doubles, strokes);
    }
}

/* Ink is wider at a crossing than the pen was, and a pen that wide would show part of the other
 * line too soon. So the radius may only grow slowly along a stroke. */
static void steady_radius(struct points stroke) {
    static const float GROWTH = 0.12F;
    struct pen_point *points = stroke.items;
    for (size_t i = 1; i < stroke.count; i++)
        points[i].radius = fminf(points[i].radius, points[i - 1].radius + GROWTH);
    for (size_t i = stroke.count; i-- > 1;)
        points[i - 1].radius = fminf(points[i - 1].radius, points[i].radius + GROWTH);
}

bool trace_mask(const struct mask *mask, bool right_to_left, enum stroke_rules rules,
                struct path *strokes, struct error *err) {
    struct skeleton skeleton = {0};
    struct graph graph = {0};
    size_t first = strokes->count;
    bool ok = skeleton_create(&skeleton, mask, err) && graph_create(&graph, &skeleton, err);
    if (ok && right_to_left)
        mirror(&graph);
    struct route route = {0};
    ok = ok && find_route(&route, &graph, rules, err);
    if (ok)
        write_route(&graph, route, strokes);
    struct points rest = path_from(strokes, first);
    if (right_to_left)
        points_transform(rest, MIRROR);
    for (struct points stroke; points_take_stroke(&rest, &stroke);) {
        smooth_places(stroke, 6);
        steady_radius(stroke);
    }
    graph_release(&graph);
    skeleton_release(&skeleton);
    return ok && path_check(strokes, err);
}
