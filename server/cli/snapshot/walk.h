/* The files below a folder, always in one order: by name, and a folder's own before those of its
 * folders. What is hidden is passed over. */
#pragma once

#include "renderer/base/error.h"

struct walk {
    const char *root;
    const char *except; /* a folder to pass over, or NULL */
    bool follows_links, heeds_gdignore;
};

/* `file` can be opened, and `path` is from the root. False ends the walk. */
typedef bool walk_visitor(void *context, const char *file, const char *path, struct error *err);

/* A folder that cannot be read gets a warning. */
bool walk_files(const struct walk *walk, walk_visitor *visit, void *context, struct error *err);

/* Whether both exist, and are one. */
bool walk_is_same_folder(const char *one, const char *other);
