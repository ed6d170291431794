/* Writing in a built-in hand. */
#pragma once

#include "renderer/ink/text/text_run.h"

/* The first of the characters that the hand cannot write, or 0. */
uint32_t text_hand_lacks(enum text_hand hand, struct characters cluster);

/* Adds the run's strokes to `path`. */
void text_hand_shape(enum text_hand hand, struct text_run *run, struct path *path);

/* Moves a shaped run to `origin`, on the line of that number, and makes it a mark. */
bool text_hand_place(enum text_hand hand, double weight, const struct text_run *run,
                     struct point origin, int line, struct drawing *drawing, struct error *err);

/* From one baseline to the next. */
double text_hand_leading(enum text_hand hand);
