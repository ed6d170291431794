/* The small grammars of SVG's values. Readers that take a cursor move it past what they read. */
#pragma once

#include "renderer/base/color.h"
#include "renderer/ink/geometry.h"

#define SVG_SPACE " \t\r\n"

/* Skips spaces and commas. */
void svg_skip(const char **cursor);

/* False, with only separators skipped, if no number comes next. */
bool svg_number(const char **cursor, double *out);

/* Reads up to `most` numbers, each with any unit, and returns how many. */
int svg_numbers(const char **cursor, int most, double *out);

/* In user units, with percentages of `whole`. NULL, "auto" and the like give `otherwise`. */
double svg_length(const char *text, double whole, double otherwise);

/* Reads a list of transforms, to be applied before `map`. */
bool svg_transform(const char **cursor, struct affine *map);

/* The point of `box` that a transform-origin names; its corner for NULL. */
struct point svg_origin(const char *text, struct box box);

/* "none" is transparent. What has no one colour, such as a pattern, is a middle grey. */
struct color svg_color(const char *text);

/* What a percentage is of, where it is neither a width nor a height. */
static inline double svg_diagonal(struct point viewport) {
    return point_length(viewport) / M_SQRT2;
}
