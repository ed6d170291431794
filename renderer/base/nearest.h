/* For errors that suggest a name. */
#pragma once

#include <stddef.h>

/* Finds the known name that a mistyped one is closest to: set `typed`, then offer each. */
struct nearest {
    const char *typed;
    const char *name; /* the best so far, borrowed; NULL before any offer */
    size_t distance;  /* edits from `typed` to `name`, ignoring case */
};

void nearest_offer(struct nearest *nearest, const char *known);
