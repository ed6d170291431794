#include "renderer/ink/trace/pieces.h"

#include "renderer/ink/spread.h"

#include <stdlib.h>

static const double LEAST_UNIT = 2;

struct gathering {
    const struct graph *graph;
    int *lines, count; /* piece after piece */
    bool *gathered;    /* for each line */
};

struct height {
    double deviation, weight;
};

static int by_left_edge(const void *left, const void *right, void *graph) {
    const struct graph_line *lines = ((const struct graph *)graph)->lines;
    int a = *(const int *)left, b = *(const int *)right;
    double order = lines[a].box.left - lines[b].box.left;
    return order != 0 ? (order > 0) - (order < 0) : a - b;
}

static int by_deviation(const void *left, const void *right) {
    const struct height *a = left, *b = right;
    return (a->deviation > b->deviation) - (a->deviation < b->deviation);
}

static void gather_line(struct gathering *gathering, int line) {
    if (!gathering->graph->lines[line].gone && !gathering->gathered[line]) {
        gathering->gathered[line] = true;
        gathering->lines[gathering->count++] = line;
    }
}

/* Gathers all that is joined to the lines from `first` on. */
static struct piece gather_piece(struct gathering *gathering, int first) {
    const struct graph *graph = gathering->graph;
    struct piece piece = {.box = BOX_EMPTY};
    for (int i = first; i < gathering->count; i++) {
        int line = gathering->lines[i];
        struct points points = path_slice(&graph->points, graph->lines[line].points);
        piece.box = box_join(piece.box, points_bounds(points));
        piece.length += (double)points.count;
        for (int own = 2 * line; own <= 2 * line + 1; own++)
            for (int end = graph_node_of(graph, own)->first_end; end != GRAPH_NONE;
                 end = graph->ends[end].next)
                gather_line(gathering, end / 2);
    }
    return piece;
}

static struct height height_of(const struct graph *graph, struct piece_lines lines) {
    struct spread spread = {0};
    for (const int *line = lines.items; line < lines.items + lines.count; line++)
        for (size_t i = 0; i < graph_line_size(graph, 2 * *line); i++)
            spread_add(&spread, (struct point){0, graph_point(graph, 2 * *line, i).at.y});
    return (struct height){spread_axes(&spread).along, spread.count};
}

/* The median, by length of ink. `heights` is scratch room. */
static double find_unit(const struct pieces *pieces, const struct graph *graph,
                        struct height *heights) {
    double half = 0;
    for (int i = 0; i < pieces->count; i++) {
        heights[i] = height_of(graph, pieces->lines[i]);
        half += heights[i].weight / 2;
    }
    qsort(heights, (size_t)pieces->count, sizeof *heights, by_deviation);
    for (; half > heights->weight; heights++)
        half -= heights->weight;
    return fmax(heights->deviation, LEAST_UNIT);
}

bool pieces_find(struct pieces *pieces, struct graph *graph, struct error *err) {
    struct arena *arena = &graph->arena;
    size_t most = (size_t)graph->line_count + 1;
    *pieces = (struct pieces){.items = arena_alloc(arena, most, sizeof *pieces->items),
                              .lines = arena_alloc(arena, most, sizeof *pieces->lines),
                              .ranks = arena_alloc(arena, most, sizeof *pieces->ranks)};
    struct gathering gathering = {graph, arena_alloc(arena, most, sizeof(int)),
                                  .gathered = arena_alloc(arena, most, sizeof(bool))};
    struct height *heights = arena_alloc(arena, most, sizeof *heights);
    if (!pieces->items || !pieces->lines || !pieces->ranks || !gathering.lines ||
        !gathering.gathered || !heights)
        return fail_memory(err);
    for (int seed = 0; seed < graph->line_count; seed++) {
        int first = gathering.count;
        gather_line(&gathering, seed);
        struct piece piece = gather_piece(&gathering, first);
        struct piece_lines lines = {gathering.lines + first, gathering.count - first, piece.box};
        if (!lines.count)
            continue;
        qsort_r(gathering.lines + first, (size_t)lines.count, sizeof(int), by_left_edge, graph);
        for (int i = 0; i < lines.count; i++)
            pieces->ranks[lines.items[i]] = i;
        piece.id = pieces->count++;
        pieces->items[piece.id] = piece;
        pieces->lines[piece.id] = lines;
    }
    pieces->unit = find_unit(pieces, graph, heights);
    return true;
}
