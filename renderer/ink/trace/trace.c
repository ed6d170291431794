#include "renderer/ink/trace/trace.h"

#include "renderer/ink/smooth.h"
#include "renderer/ink/trace/reading.h"
#include "renderer/ink/trace/walk.h"

#include <stdlib.h>

static const struct affine MIRROR = {-1, 0, 0, 1, 0, 0};

/* The graph's lines, gathered by the piece of ink that they belong to. */
struct pieces {
    struct piece *items; /* each with the index of its first line in `lines` as its id */
    int count;
    int *lines; /* each piece's, and then GRAPH_NONE */
    int filled;
    bool *gathered; /* for each line */
};

static void mirror(struct graph *graph) {
    points_transform(path_from(&graph->points, 0), MIRROR);
    for (int line = 0; line < graph->line_count; line++)
        graph->lines[line].box =
            points_spine(path_slice(&graph->points, graph->lines[line].points));
    for (int end = 0; end < 2 * graph->line_count; end++)
        graph->ends[end].heading.x *= -1;
}

static int by_left_edge(const void *left, const void *right, void *graph) {
    const struct graph_line *lines = ((const struct graph *)graph)->lines;
    int a = *(const int *)left, b = *(const int *)right;
    double order = lines[a].box.left - lines[b].box.left;
    return order != 0 ? (order > 0) - (order < 0) : a - b;
}

static void gather_line(const struct graph *graph, struct pieces *pieces, int line) {
    if (!graph->lines[line].gone && !pieces->gathered[line]) {
        pieces->gathered[line] = true;
        pieces->lines[pieces->filled++] = line;
    }
}

static void gather_piece(struct graph *graph, struct pieces *pieces, int seed) {
    struct piece piece = {.box = BOX_EMPTY, .id = pieces->filled};
    gather_line(graph, pieces, seed);
    for (int i = piece.id; i < pieces->filled; i++) {
        int line = pieces->lines[i];
        struct points points = path_slice(&graph->points, graph->lines[line].points);
        piece.box = box_join(piece.box, points_bounds(points));
        piece.length += (double)points.count;
        for (int own = 2 * line; own <= 2 * line + 1; own++)
            for (int end = graph->nodes[graph->ends[own].node].first_end; end != GRAPH_NONE;
                 end = graph->ends[end].next)
                gather_line(graph, pieces, end / 2);
    }
    if (pieces->filled == piece.id)
        return;
    qsort_r(pieces->lines + piece.id, (size_t)(pieces->filled - piece.id), sizeof(int),
            by_left_edge, graph);
    pieces->lines[pieces->filled++] = GRAPH_NONE;
    pieces->items[pieces->count++] = piece;
}

static bool write_pieces(struct graph *graph, struct path *strokes, struct error *err) {
    size_t most = (size_t)graph->line_count;
    struct pieces pieces = {.items = arena_alloc(&graph->arena, most, sizeof *pieces.items),
                            .lines = arena_alloc(&graph->arena, 2 * most, sizeof *pieces.lines),
                            .gathered = arena_alloc(&graph->arena, most, sizeof *pieces.gathered)};
    if (!pieces.items || !pieces.lines || !pieces.gathered)
        return fail_memory(err);
    for (int line = 0; line < graph->line_count; line++)
        gather_piece(graph, &pieces, line);
    double letter_size = 0;
    if (!reading_order(pieces.items, pieces.count, &letter_size, err))
        return false;
    for (int i = 0; i < pieces.count; i++)
        for (const int *line = pieces.lines + pieces.items[i].id; *line != GRAPH_NONE; line++)
            while (!graph->lines[*line].gone)
                walk_stroke(graph, *line, letter_size, strokes);
    return path_check(strokes, err);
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

bool trace_mask(const struct mask *mask, bool right_to_left, struct path *strokes,
                struct error *err) {
    struct skeleton skeleton = {0};
    struct graph graph = {0};
    size_t first = strokes->count;
    bool ok = skeleton_create(&skeleton, mask, err) && graph_create(&graph, &skeleton, err);
    if (ok && right_to_left)
        mirror(&graph);
    ok = ok && write_pieces(&graph, strokes, err);
    struct points rest = path_from(strokes, first);
    if (right_to_left)
        points_transform(rest, MIRROR);
    for (struct points stroke; points_take_stroke(&rest, &stroke);) {
        smooth_places(stroke, 6);
        steady_radius(stroke);
    }
    graph_release(&graph);
    skeleton_release(&skeleton);
    return ok;
}
