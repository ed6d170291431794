/* One file's name and bytes. */
#pragma once

#include "renderer/base/buffer.h"

enum { DIGEST_SIZE = 32 };

/* For bytes that are already at hand, set the first two. */
struct file {
    const char *path;   /* "res://props/a.glb"; for a file inside a job, its field: "mesh" */
    struct bytes bytes; /* a NUL follows them */
    bool has_digest;
    uint8_t digest[DIGEST_SIZE];
};

/* Differs whenever the bytes do. It is worked out on first use, and kept in the file. */
const uint8_t *file_digest(const struct file *file);

/* What follows the last slash or backslash. */
const char *path_base_name(const char *path);

/* Whether it ends in `extension`, such as ".tres", in any case. */
bool path_has_extension(const char *path, const char *extension);
