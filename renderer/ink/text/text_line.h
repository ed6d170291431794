/* Sets one line: cuts it into runs, puts those in the order that they are seen, and writes them. */
#pragma once

#include "renderer/ink/text/passage.h"

struct text_line {
    int first, count; /* of the passage's characters */
    int number;       /* from 0 */
    double baseline;
    bool ends_paragraph;
};

/* Adds the line to a drawing, from x = 0 to `width`. */
bool text_line_write(struct text_line line, const struct passage *passage, double weight,
                     struct drawing *drawing, double *width, struct error *err);
