/* The tracer, which scans, filled SVG and outline fonts share. */
#pragma once

#include "renderer/ink/mask.h"

/* How a script is written. */
enum stroke_rules {
    STROKES_ALPHABET, /* line by line and word by word, as hands move in Latin letters */
    STROKES_BLOCK,    /* one Han, kana or Hangul character: top to bottom and left to right */
    STROKES_HEADLINE  /* one word of Devanagari or its kin: the letters, and then the headline */
};

/* Adds to `strokes` a guess at how the ink of `mask` was written: its centre lines, with the ink's
 * half-width as their radius. */
bool trace_mask(const struct mask *mask, bool right_to_left, enum stroke_rules rules,
                struct path *strokes, struct error *err);
