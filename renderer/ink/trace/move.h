/* The moves that a pen may make next in a piece of ink, each being one line written from one end.
 * x grows in the direction of reading. */
#pragma once

#include "renderer/ink/trace/network.h"
#include "renderer/ink/trace/pieces.h"

/* The next line is one of the leftmost that are left, or one that starts near the pen. */
enum { MOVE_LEFTMOST = 10, MOVE_MOST = 2 * MOVE_LEFTMOST + 2 * GRAPH_MOST_EXITS };

/* What never changes about writing a line from one end. Lengths are in units. */
struct course {
    struct point start, chord;
    struct point near, far; /* the headings to places ahead, straight through forks */
    double length, bulge;   /* the bulge is positive for a clockwise line */
};

struct moves {
    const struct graph *graph;
    const struct pieces *pieces;
    struct course *courses; /* for each end, in the graph's arena */
};

/* How far the writing of a piece has got. */
struct progress {
    struct piece_lines lines;
    uint8_t *written; /* a bit for each line, by rank */
    int leftmost;     /* the rank of the first line that is left */
    int last;         /* the end that the last line was written from, or GRAPH_NONE */
};

struct choices {
    int ends[MOVE_MOST];
    int count;
};

bool moves_create(struct moves *moves, struct graph *graph, const struct pieces *pieces,
                  struct error *err);

struct choices moves_list(const struct moves *moves, const struct progress *progress);
void moves_describe(const struct moves *moves, const struct progress *progress,
                    const struct choices *choices, int end, struct features *features);

/* A cost by rule, for shapes that are more regular than those that hands were seen to make. */
double moves_penalty(const struct moves *moves, const struct progress *progress, int end);

void moves_make(const struct moves *moves, struct progress *progress, int end);

static inline size_t progress_bytes(struct piece_lines lines) {
    return (size_t)lines.count / 8 + 1;
}
