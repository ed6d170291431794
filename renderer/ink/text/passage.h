/* A text's characters, with what Unicode and the fonts say of each. */
#pragma once

#include "renderer/ink/text/text_run.h"

struct passage {
    uint32_t characters[TEXT_MAX_CHARACTERS]; /* composed; a paragraph ends with \n */
    bool starts_cluster[TEXT_MAX_CHARACTERS];
    bool may_break_after[TEXT_MAX_CHARACTERS];
    bool right_to_left[TEXT_MAX_CHARACTERS];            /* of its paragraph */
    const struct text_font *fonts[TEXT_MAX_CHARACTERS]; /* borrowed from the style */
    int count;
};

/* `passage` starts from {0}. Fails if no font has one of the clusters. */
bool passage_read(struct passage *passage, const char *text, const struct text_style *style,
                  struct error *err);
