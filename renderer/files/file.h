/* One file's name and bytes. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/files/path.h"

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
