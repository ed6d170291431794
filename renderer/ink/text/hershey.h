/* The Hershey fonts of Debian's hershey-fonts-data, compiled in. */
#pragma once

#include "renderer/ink/path.h"

enum hershey_font { HERSHEY_SCRIPT, HERSHEY_PRINT, HERSHEY_GREEK };

/* Adds the strokes of a printable ASCII character, with its left edge at x = `left`, and returns
 * its width. The small rings that stand for dots become single points. */
double hershey_add(enum hershey_font font, char character, double left, struct path *path);
