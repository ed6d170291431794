/* The stroke order of a Han, kana or Hangul character, by the rules that schools teach. */
#pragma once

#include "renderer/ink/trace/route.h"

/* Any more, and it is no character. */
enum { BLOCK_MOST_LINES = 400 };

/* Adds every line of a graph that has at most BLOCK_MOST_LINES. */
void block_route(struct route *route, const struct graph *graph);
