/* Names by pattern. */
#pragma once

#include <stdbool.h>

/* `*` stands for anything, and all else for itself. */
bool wildcard_matches(const char *pattern, const char *name);
