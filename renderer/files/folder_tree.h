/* The files in a folder on disk, which someone else opens: a worker can open none. */
#pragma once

#include "renderer/files/tree.h"

/* Plain data, safe to copy between processes. */
struct folder_file {
    int problem; /* an errno: 0, ENOENT for whatever is not there to be had, or another */
    uint64_t size;
    bool has_stamp;
    uint8_t stamp[DIGEST_SIZE]; /* changes when the file does, and takes no reading */
};

struct folder_source {
    /* Gives a descriptor for the caller to close, or else -1 and a problem. */
    int (*open)(void *context, const char *path, struct folder_file *file);
    /* Appends the path of each file, and a NUL after it. */
    bool (*list)(void *context, struct buffer *paths);
    void *context;
};

/* Borrows the source. NULL when out of memory. */
struct file_tree *folder_tree_create(const struct folder_source *source);
