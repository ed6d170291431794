/* A skeleton as lines that run between nodes: its ends, forks and crossings. */
#pragma once

#include "renderer/base/arena.h"
#include "renderer/ink/trace/skeleton.h"

enum { GRAPH_MAX_LINES = 30000, GRAPH_NONE = -1 };

/* Line k has ends 2k, at its first point, and 2k + 1; so `end ^ 1` is the other end. */
struct graph_end {
    int node;
    int next;             /* the next end at the same node, or GRAPH_NONE */
    struct point heading; /* away from the node */
};

struct graph_line {
    struct span points;
    struct box box;
    bool gone; /* as a spur, or into a crossing, or since it has been written */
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
