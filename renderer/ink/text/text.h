/* Typed text as handwriting. */
#pragma once

#include "renderer/ink/drawing.h"

enum { TEXT_MAX_CHARACTERS = 2000 };

/* In the order of the `font` option's names. */
enum text_hand { HAND_SCRIPT, HAND_PRINT };

struct text_font {
    enum text_hand hand;
    struct bytes file; /* a TrueType or OpenType font, used in place of the hand; may be empty */
};

/* Adds valid UTF-8, of one line or several, to a drawing. */
bool text_write(const char *text, struct text_font font, struct drawing *drawing,
                struct error *err);
