/* The letters of the built-in hands, as coarse single strokes. They come from the Hershey fonts,
 * in whose units capitals run from y = -12 down to the baseline at 9. */
#pragma once

#include "renderer/ink/text/text.h"

enum { GLYPH_BASELINE = 9, GLYPH_CAPITAL_HEIGHT = 21 };

/* Start from {0}; one glyph may be loaded many times. x runs from 0 to `advance`. */
struct glyph {
    struct path body;
    struct path late; /* dots, crossbars and accents, which wait for the end of the word */
    double advance;
    char letter; /* the ASCII character that it is built on */
    bool dotted; /* its first late point is a dot, which gives way to an accent */
};

/* False if the hand has no such character. It must have been decomposed. */
bool glyph_load(struct glyph *glyph, enum text_hand hand, uint32_t character);

/* Adds a combining mark; false if that is not one of those known. */
bool glyph_add_accent(struct glyph *glyph, enum text_hand hand, uint32_t accent);

void glyph_release(struct glyph *glyph);
