/* The files that a job can name: those that came with it, then a library's or the disk's.
 *
 * A name is "res://PATH", "uid://ID", or a path from the folder of `from`, which is the path of the
 * file that holds the name. Backslashes, %20, letter case and Unicode form are forgiven. A file is
 * read when it is first asked for, and lives as long as `files`: copy what must outlast the job. */
#pragma once

#include "renderer/base/error.h"
#include "renderer/base/limits.h"
#include "renderer/files/file.h"

struct files;
struct file_tree;

/* With no files in it yet. Borrows the limits. NULL when out of memory. */
struct files *files_create(const struct limits *limits);
void files_destroy(struct files *files);

/* Adds a tree to res://, behind those that are there. Takes it, after a failure too; NULL stands
 * for a lack of memory. */
bool files_add(struct files *files, struct file_tree *tree, struct error *err);

/* NULL with an error that names the file and who asked for it. */
const struct file *files_find(struct files *files, const char *from, const char *name,
                              struct error *err);

/* As Godot follows a reference: by `uid`, which may be NULL, and failing that by `name`. */
const struct file *files_find_by_uid(struct files *files, const char *from, const char *uid,
                                     const char *name, struct error *err);

/* For a file that need not be there, such as an .import: by its exact path, or NULL. */
const struct file *files_peek(struct files *files, const char *from, const char *name);

/* For a name that may be from another machine, as "C:\art\wood.png" in a model: what it names, else
 * the file of the same base name that is nearest to `from`, else NULL. */
const struct file *files_search(struct files *files, const char *from, const char *name);

/* False once a file was there but could not be read, as from a damaged ZIP or past a limit. That
 * fails the job, even if whoever asked could do without the file. */
bool files_check(const struct files *files, struct error *err);

/* Opens `zip`, which it borrows, apart from res://, and gives its one file that has the first of
 * `extensions` (then NULL) to be found. Names in that file lead to the rest of the ZIP. */
const struct file *files_open_zip(struct files *files, const struct file *zip,
                                  const char *const *extensions, struct error *err);

/* Look-ups and what they gave, by which a cache knows that a value is still good. Start from {0}.
 */
struct file_log {
    struct buffer records;
};

/* Notes each look-up in `log` from now on, or in none for NULL. Gives the log that it replaces. */
struct file_log *files_log_to(struct files *files, struct file_log *log);

/* Whether each of these look-ups, which another job may have made, gives the same here. */
bool files_match_log(struct files *files, const struct file_log *log);
