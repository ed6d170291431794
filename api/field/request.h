/* A job's bytes as they arrived: the parts of a form. A JSON body is one part, named "job". */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

struct request_part {
    char *name;
    bool is_file; /* it came with a file name */
    struct buffer data;
};

/* Owns its parts; start from {0}. */
struct request {
    struct request_part *parts;
    size_t count, name_bytes;
    char *folder; /* a command's res:// on disk, or NULL; it is never sent to a worker... */
    const struct folder_source *source; /* ...which reaches that, or a library, by this; borrowed */
    bool is_inspected;                  /* and not to be drawn; only a worker knows */
    bool wants_digest;                  /* of the files that it reads; only the daemon knows */
};

/* Adds an empty part to fill. The pointer holds until the next one is added. */
struct request_part *request_add(struct request *request, const char *name, bool is_file,
                                 struct error *err);
void request_release(struct request *request);
