/* A file that appears whole or not at all, also when a signal ends the program.
 * A process may have one open at a time. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

#include <limits.h>
#include <stdio.h>

struct out_file {
    FILE *stream;
    char path[PATH_MAX];
};

/* "-" is standard output. That, a pipe and a device are written to directly. Only text may go to a
 * terminal. */
bool out_file_open(struct out_file *file, const char *path, bool is_text, struct error *err);
bool out_file_write(struct out_file *file, struct bytes bytes, struct error *err);

/* Closes the file and puts it in its place. */
bool out_file_commit(struct out_file *file, struct error *err);

/* Removes what was not committed. Safe on {0}. */
void out_file_release(struct out_file *file);
