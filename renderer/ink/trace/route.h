/* Chooses among whole routes through each piece of ink, by how likely a hand is to take them. */
#pragma once

#include "renderer/ink/trace/network.h"
#include "renderer/ink/trace/pieces.h"

/* How hands move: the scores of flow.h's features, and of move.h's. */
struct habits {
    struct network flow, move;
};

/* Fitted to real pen paths by tools/habits. */
extern const struct habits FITTED_HABITS;

/* Ends, from each of which one line is written. It has room for every line of its graph. */
struct route {
    int *ends;
    int count;
};

/* Adds every line of the pieces, piece by piece. x grows in the direction of reading. */
bool route_search(struct route *route, struct graph *graph, const struct pieces *pieces,
                  const struct habits *habits, struct error *err);
