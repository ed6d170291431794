/* How well the tracer's route agrees with a word's true pen path. */
#pragma once

#include "renderer/ink/trace/route.h"
#include "tools/habits/sample.h"

/* Sums over words of the share of pairs of visits that come in the right order. */
struct score {
    double direction; /* of pairs that are four pen widths apart on one stroke */
    double sequence;  /* of all pairs */
    int words;
};

bool score_add(struct score *sum, struct sample *sample, const struct habits *habits,
               struct error *err);
