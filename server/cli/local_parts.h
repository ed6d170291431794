/* A request that is put together from this machine's files, within the limit of a body. */
#pragma once

#include "api/field/request.h"
#include "renderer/base/arena.h"

struct local_parts {
    struct request *request;
    size_t bytes, max_bytes;
    struct arena arena; /* for names and paths */
};

bool local_parts_add_text(struct local_parts *parts, const char *name, const char *text,
                          struct error *err);
bool local_parts_add_file(struct local_parts *parts, const char *name, const char *path,
                          struct error *err);

/* NULL if there is none. The part may move when another is added, but its data does not. */
const struct request_part *local_parts_find(const struct local_parts *parts, const char *name);

/* Where `path` leads when it is written in `file`, which may be NULL. NULL if memory ran out. */
const char *local_path_beside(struct arena *arena, const char *file, const char *path);
