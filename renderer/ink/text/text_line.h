/* What text.c shares with the two writers of a line. */
#pragma once

#include "renderer/ink/text/text.h"

/* Composed characters, with no line break or other control among them. */
struct text_line {
    const uint32_t *characters;
    int count;
    int number; /* from 0 */
};

bool text_is_space(uint32_t character);

/* Whether it only steers joining, direction or style, and has no shape of its own. */
bool text_is_invisible(uint32_t character);

/* Fails with an error that names the character. */
bool text_fail_missing(uint32_t character, const char *cure, struct error *err);

/* In a built-in hand: text_hand.c. */
bool text_hand_write(struct text_line line, enum text_hand hand, struct drawing *drawing,
                     struct error *err);

/* In an uploaded font, whose bytes are borrowed: text_outline.c. */
struct text_outline *text_outline_open(struct bytes file, struct error *err);
bool text_outline_write(struct text_line line, struct text_outline *font, struct drawing *drawing,
                        struct error *err);
void text_outline_close(struct text_outline *font);
