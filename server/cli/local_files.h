/* The files on disk that a command gives for a job's fields. One that may name others, as a model
 * or a scene does, is sent as its res:// name, so that they are found beside it; the rest are sent
 * whole. */
#pragma once

#include "server/cli/local_parts.h"

/* Set `parts`, and the next three as they become known. */
struct local_files {
    struct local_parts *parts;
    const char *job_path; /* of the job's file, or NULL */
    bool has_names;       /* an operand is a res:// or uid:// name */
    bool has_own_files;   /* the job gives `files`, which would come before the disk */
    struct local_file *list;
};

/* The key that a file given on its own is for, by its extension: "mesh" for a.glb; or NULL. */
const char *local_files_key_for(const char *path);

/* `path` may end in "::ID". Borrows both. */
bool local_files_note(struct local_files *files, const char *field, const char *path,
                      struct error *err);
bool local_files_have(const struct local_files *files, const char *field);

/* Settles the request's folder, and adds a part for each file that was noted. */
bool local_files_add(struct local_files *files, struct error *err);

/* After that: adds a part that holds the name of `path`, which need not exist. */
bool local_files_add_name(struct local_files *files, const char *field, const char *path,
                          struct error *err);
