/* Godot's uid:// names. A .tres or .tscn has its own in its first line; any other file has it in
 * the .import or .uid beside it. */
#pragma once

#include "renderer/files/tree.h"

/* Whether the file that the tree has at `path` has this uid. */
bool uid_is_at(struct file_tree *tree, const char *path, const char *uid, bool *out,
               struct error *err);

/* Reads the first lines of the tree's files until one gives it. Leaves `*out` alone if none does.
 */
bool uid_find(struct file_tree *tree, const char *uid, const struct file **out, struct error *err);
