/* A word whose pen path is known, drawn and traced. */
#pragma once

#include "renderer/ink/trace/pieces.h"

/* Where the pen first left ink, and the point of the graph that is nearest to that. */
struct visit {
    struct point at, heading;
    int stroke;
    size_t time;
    struct graph_place place; /* facing the way that the pen went */
};

struct sample {
    struct graph graph;
    struct pieces pieces;
    struct visit *visits; /* in the order of time */
    size_t visit_count;
};

/* Draws strokes, which lie right of and below (0, 0). Release the sample's graph afterwards. */
bool sample_create(struct sample *sample, struct points strokes, double pen_radius,
                   struct error *err);

/* Lists the ends that the lines of a piece were written from, in the true order. */
bool sample_true_route(struct sample *sample, struct piece_lines lines, int **ends,
                       struct error *err);
