/* Chooses where lines end. Lengths are in the units of TEXT_EM. */
#pragma once

#include "renderer/ink/text/text.h"

/* What lies between two places where a line may end. */
struct wrap_word {
    int first, count;    /* of its characters, without the spaces or line break after it */
    double width, space; /* the second is that of those spaces */
    bool ends_paragraph;
    bool ends_line; /* the result */
};

/* Breaks lines to suit the style's room: at its size if the words fit so, else so that they come
 * out largest. */
void wrap_words(struct wrap_word *words, int count, const struct text_style *style, double leading);
