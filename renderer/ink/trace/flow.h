/* Which way the pen went at a place, judged by the line's shape and by the ink around it. */
#pragma once

#include "renderer/ink/trace/graph.h"
#include "renderer/ink/trace/network.h"

enum { FLOW_SLANTS = 4 };

/* How much ink of each slant lies near each corner of a grid. */
struct ink_grid {
    struct point origin;
    double spacing;
    int width, height;
    float (*corners)[FLOW_SLANTS];
};

struct flow {
    const struct graph *graph;
    double unit;
    struct ink_grid fine, coarse;
};

/* It lives in the graph's arena. `unit` is that of the graph's pieces. */
bool flow_create(struct flow *flow, struct graph *graph, double unit, struct error *err);

/* Describes going on from a place, and then going back from it. */
void flow_describe(const struct flow *flow, struct graph_place place, struct features ways[2]);

/* Gives the cost of writing a line from its first end, and from its second. The likelier way
 * is free, so that routes that have written different lines can be compared. */
void flow_costs(const struct flow *flow, const struct network *network, int line, double costs[2]);
