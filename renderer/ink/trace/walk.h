/* How a hand would go over one connected piece of a graph. x grows in the direction of reading. */
#pragma once

#include "renderer/ink/trace/graph.h"

/* Adds a stroke that starts on or before `line`, and marks the lines that it takes as gone. It may
 * leave `line` itself for another stroke. */
void walk_stroke(struct graph *graph, int line, double letter_size, struct path *strokes);
