/* An uploaded font: TrueType, OpenType, WOFF or WOFF2. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/ink/path.h"

#include <hb.h>

struct font_file {
    hb_font_t *font;
    hb_buffer_t *buffer; /* for whoever shapes with it */
    hb_draw_funcs_t *pen;
    double unit;         /* one of its units, in those of TEXT_EM */
    bool is_single_line; /* its glyphs are lines for a plotter to follow, not outlines to fill */
};

/* Borrows `bytes`. A variable font takes `weight`, or its regular one for 0. */
struct font_file *font_file_open(struct bytes bytes, double weight, struct warnings *warnings,
                                 struct error *err);
void font_file_close(struct font_file *file);

/* Adds a glyph's contours, in the font's units. */
void font_file_draw(const struct font_file *file, hb_codepoint_t glyph, struct path *path);

/* From one baseline to the next, in the units of TEXT_EM. */
double font_file_leading(const struct font_file *file);

/* Whether it has glyphs that are pictures or layers of colour, as emoji are. */
bool font_file_has_color(const struct font_file *file);
