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
    uint32_t character;
    char letter; /* the ASCII character that it is built on, or a space */
    bool dotted; /* its first late point is a dot, which gives way to an accent */
};

/* False if the hand has no such character. It must have been decomposed. */
bool glyph_load(struct glyph *glyph, enum text_hand hand, uint32_t character);

/* Strokes are written "x,y x,y|x,y". Those after a semicolon are late. */
void glyph_add_strokes(struct glyph *glyph, const char *strokes, struct affine map);

/* Moves what is upright to `origin`, and leans it as the hand does. */
struct affine glyph_leaning(enum text_hand hand, struct point origin);

/* About the left end of its baseline. */
void glyph_scale(struct glyph *glyph, struct point scale);

/* Along the hand's lean. */
void glyph_raise(struct glyph *glyph, enum text_hand hand, double rise);

void glyph_release(struct glyph *glyph);
