/* The shader's files, and which of them an #include means. */
#pragma once

#include "renderer/gdshader/compiler.h"
#include "renderer/gdshader/gdshader.h"

struct include {
    const struct gdshader_file *file;
    const struct include *namesake; /* another with the same file name */
    enum { INCLUDE_UNREAD, INCLUDE_OPEN, INCLUDE_READ } state;
};

/* Makes the input's includes known to includes_find(). */
void includes_index(struct compiler *compiler, const struct gdshader_input *input);

/* Looks beside the file that `at` is in, then for the path as written, then by file name; and only
 * then in `files`, which may be NULL. */
struct include *includes_find(struct compiler *compiler, struct files *files, const char *path,
                              struct place at);
