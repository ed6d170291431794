/* One digest of the paths and the bytes of some files, the same on any machine and in any order.
 * A file is read once, and then known by its stamp. Any thread may call. */
#pragma once

#include "renderer/files/folder_tree.h"

/* Start from {0}. */
struct folder_digest {
    struct buffer files; /* a digest for each */
};

/* Takes what folder_open() gave, and leaves the descriptor's position alone. */
void folder_digest_add(struct folder_digest *digest, const char *path, int fd,
                       const struct folder_file *file);

/* If a file could not be read, the result is like no other. */
void folder_digest_finish(struct folder_digest *digest, uint8_t out[DIGEST_SIZE]);
void folder_digest_release(struct folder_digest *digest);
