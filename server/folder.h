/* A folder whose files jobs may name: the daemon's library, or a command's project. It is opened
 * anew for each file, so it may be replaced at any time. Any thread may call. */
#pragma once

#include "renderer/files/folder_tree.h"

struct folder {
    const char *path; /* borrowed; NULL for none */
    /* As a library is: nothing outside it is given, by ".." or a link, and nothing hidden. */
    bool is_sealed;
};

/* Whether it can be opened as it should be. */
bool folder_check(struct folder folder, struct error *err);

/* As struct folder_source has them. `path` may be anything, and only a regular file is opened. */
int folder_open(struct folder folder, const char *path, struct folder_file *file);
/* The shallowest files first, out of `most` entries at most; hidden ones are passed over. */
bool folder_list(struct folder folder, int64_t most, struct buffer *paths);
