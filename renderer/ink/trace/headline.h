/* The line that a word hangs from in Devanagari, Bengali and Gurmukhi, which is written last. */
#pragma once

#include "renderer/ink/trace/route.h"

/* Marks the headline's lines as gone, and adds them from left to right. */
bool headline_take(struct route *route, struct graph *graph, struct error *err);
