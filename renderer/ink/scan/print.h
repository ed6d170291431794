/* Tells a printed page from a written one. */
#pragma once

#include "renderer/ink/geometry.h"

/* Whether many of these blots are letters of type. They are sorted by their tops. */
bool print_is_among(const struct box *blots, size_t count);
