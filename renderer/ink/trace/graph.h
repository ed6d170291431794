/* A skeleton as lines that run between nodes: its ends, corners, forks and crossings. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/ink/trace/skeleton.h"

enum { GRAPH_MAX_LINES = 30000, GRAPH_MOST_EXITS = 7, GRAPH_NONE = -1 };

/* Line k has ends 2k, at its first point, and 2k + 1; so `end ^ 1` is the other end. */
struct graph_end {
    int node;
    int next;             /* the next end at the same node, or GRAPH_NONE */
    int onward;           /* the end by which a line that arrives here runs on, or GRAPH_NONE */
    struct point heading; /* away from the node */
};

struct graph_line {
    struct span points;
    struct box box;
    bool gone; /* as a spur, or into a crossing, or since it is written apart */
};

struct graph_node {
    int first_end; /* or GRAPH_NONE */
    int degree;
};

struct graph {
    struct arena arena;
    struct path points;
    struct graph_line *lines;
    struct graph_end *ends;
    struct graph_node *nodes;
    int line_count, node_count;
    int capacity; /* of lines */
};

/* Marks the skeleton's lines as it follows them. A dot is a line of one point, and a ring one
 * that starts and ends at its top. Release the graph after a failure too. */
bool graph_create(struct graph *graph, struct skeleton *skeleton, struct error *err);
void graph_release(struct graph *graph);

/* A line's points, counted from one of its ends. */
static inline struct pen_point graph_point(const struct graph *graph, int end, size_t index) {
    struct span span = graph->lines[end / 2].points;
    return graph->points.items[span.first + (end % 2 ? span.count - 1 - index : index)];
}

static inline size_t graph_line_size(const struct graph *graph, int end) {
    return graph->lines[end / 2].points.count;
}

static inline struct graph_node *graph_node_of(const struct graph *graph, int end) {
    return &graph->nodes[graph->ends[end].node];
}

/* The cosine of the turn from arriving at a node by one end to leaving by another. */
static inline double graph_straightness(const struct graph *graph, int arrival, int exit) {
    return -point_dot(graph->ends[arrival].heading, graph->ends[exit].heading);
}

/* Lists the other ends at an end's node, up to GRAPH_MOST_EXITS, and gives their number. */
int graph_exits(const struct graph *graph, int end, int *exits);

/* A place on a line, facing away from `end`. */
struct graph_place {
    int end;
    size_t index;
};

/* Moves a place on by some points, straight through forks. False if the ink ends before that. */
bool graph_advance(const struct graph *graph, struct graph_place *place, size_t points);

static inline struct point graph_at(const struct graph *graph, struct graph_place place) {
    return graph_point(graph, place.end, place.index).at;
}
