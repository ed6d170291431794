/* A graph's lines, gathered by the connected piece of ink that they belong to. */
#pragma once

#include "renderer/ink/trace/graph.h"
#include "renderer/ink/trace/reading.h"

/* Of one piece, sorted by their left edges. */
struct piece_lines {
    const int *items;
    int count;
    struct box box;
};

/* All of it lives in the graph's arena. */
struct pieces {
    struct piece *items; /* each with its index in `lines` as its id */
    struct piece_lines *lines;
    int count;
    int *ranks; /* for each line of the graph, its index among those of its piece */
    /* In texels, the measure of the writing: how far a usual piece's ink lies above and below its
     * middle. A small letter is about three of these tall. */
    double unit;
};

bool pieces_find(struct pieces *pieces, struct graph *graph, struct error *err);
