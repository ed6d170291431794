/* A secret that an operator keeps in a file, as its one line. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

struct key_file {
    struct buffer content;
    struct bytes key; /* in the content, without a BOM or the space around it */
};

/* `kind` is for the error: "API key". Release it after a failure too; that wipes it. */
bool key_file_read(struct key_file *file, const char *path, const char *kind, struct error *err);
void key_file_release(struct key_file *file);
