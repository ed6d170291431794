/* Typed text as handwriting. */
#pragma once

#include "renderer/ink/drawing.h"

enum { TEXT_MAX_CHARACTERS = 2000, TEXT_MAX_FONTS = 16 };

/* Text is drawn in units of which this many make an em: those of the built-in hands. */
enum { TEXT_EM = 30 };

enum { TEXT_REGULAR_WEIGHT = 400 };

/* In the order of the `font` option's names. */
enum text_hand { HAND_SCRIPT, HAND_PRINT };

/* In the order of the `align` option's names. */
enum text_align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_UNSET };

struct text_font {
    enum text_hand hand;
    struct font_file *file; /* borrowed, and used in place of the hand; may be NULL */
};

struct text_style {
    struct text_font fonts[TEXT_MAX_FONTS]; /* tried in order for each cluster */
    int font_count;
    double weight;      /* of the hands; a file has its own */
    double size;        /* in texels to the em; 0: as large as fits */
    double line_height; /* in ems; 0: the fonts' own */
    enum text_align align;
    bool wrap;
    struct point room; /* in texels; a side is 0 where it is free */
};

/* Adds valid UTF-8, of one line or several, to a drawing. */
bool text_write(const char *text, const struct text_style *style, struct drawing *drawing,
                struct error *err);
