/* A place in a user's source code, and how an error points at it. */
#pragma once

#include "renderer/base/error.h"

#include <stddef.h>

/* Valid UTF-8 or not, with a NUL after it. The path is empty for a shader that has none. */
struct source_file {
    const char *path, *text;
    size_t size;
};

struct place {
    const struct source_file *source;
    size_t offset;
};

const char *place_file(struct place at);

/* From 1. Takes time in proportion to the offset. */
int place_line(struct place at);

/* Gives `err` the file, line and column, and adds the line to its detail with a caret below. */
void place_blame(struct place at, struct error *err);
