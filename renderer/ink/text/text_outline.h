/* Writing in an uploaded font. HarfBuzz shapes each word, which becomes a filled shape for the
 * tracer, and its separate accents another. */
#pragma once

#include "renderer/ink/text/font_file.h"
#include "renderer/ink/text/text_run.h"

/* The first of the characters for which the font has no glyph, or an empty one; else 0. */
uint32_t text_outline_lacks(struct font_file *file, struct characters cluster);

/* Adds the run's outlines to `path`. */
void text_outline_shape(struct font_file *file, struct text_run *run, struct path *path);

/* Moves a shaped run to `origin`, and makes marks of it. */
void text_outline_place(const struct font_file *file, const struct text_run *run,
                        struct point origin, struct drawing *drawing);
