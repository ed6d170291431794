/* Where res:// is for a command, and what the files on disk are called from there. Each gives text
 * in `arena`, or NULL. */
#pragma once

#include "renderer/base/arena.h"

/* The absolute path of the folder that `file` is in, with a slash at its end. */
const char *local_folder_of(struct arena *arena, const char *file);

/* The nearest folder that holds project.godot, from such a folder upwards; likewise. */
const char *local_project_above(struct arena *arena, const char *folder);

/* The name of `file` from `root`, which it may lie outside of: "res://../a.glb". */
const char *local_name_in(struct arena *arena, const char *root, const char *file);
