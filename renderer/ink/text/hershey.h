/* The Hershey fonts of Debian's hershey-fonts-data, compiled in. */
#pragma once

#include "renderer/ink/text/text.h"

/* Adds the strokes of a printable ASCII character, with its left edge at x = `left`, and returns
 * its width. The small rings that stand for dots become single points. */
double hershey_add(enum text_hand hand, char character, double left, struct path *path);
