/* What the two writers, text_hand.c and text_outline.c, work on. */
#pragma once

#include "renderer/ink/text/text.h"

#include <utf8proc.h>

/* Composed characters, with no line break or other control among them. */
struct characters {
    const uint32_t *items;
    int count;
};

/* A word, a space or a cluster: characters of one font and direction, which are shaped as one. */
struct text_run {
    struct characters line; /* borrowed; the run is `count` of them from `first` */
    int first, count;
    bool right_to_left, ends_paragraph;
    /* Shaping gives these, from x = 0 and with the baseline at y = 0. */
    struct span letters, accents;
    double advance;
    enum stroke_rules rules;
};

static inline bool character_is_space(uint32_t character) {
    return utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

/* Whether it only steers joining, direction or style, and has no shape of its own. */
static inline bool character_is_invisible(uint32_t character) {
    return utf8proc_get_property((int32_t)character)->ignorable;
}
