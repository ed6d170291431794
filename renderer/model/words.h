/* Reading the text formats a line and a word at a time. */
#pragma once

#include "renderer/base/buffer.h"

/* Takes the next line off `text`, with its LF, CRLF or CR; false at the end. */
bool words_line(struct bytes *text, struct bytes *line);

/* Takes the next word off `line`; it is empty at the end. */
struct bytes words_next(struct bytes *line);

/* What is left of a line, without the white space at either end. */
struct bytes words_rest(struct bytes line);

/* Whether the word is a number, with a decimal point or a decimal comma. */
bool words_number(struct bytes word, double *number);
