/* Paths as text. Those that give a new one put it in `arena`, or give NULL when out of memory. */
#pragma once

#include "renderer/base/arena.h"

#include <stdbool.h>

/* What follows the last slash or backslash. */
const char *path_base_name(const char *path);

/* Whether it ends in `extension`, such as ".tres", in any case. */
bool path_has_extension(const char *path, const char *extension);

/* What follows "res://" or the like; all of it if it has no scheme. */
const char *path_after_scheme(const char *path);

/* Whether it is, or lies in, something whose name starts with a dot, as .godot and .git do. */
bool path_is_hidden(const char *path);

/* With single slashes between its parts and none at its ends, and with "." and ".." worked out: any
 * ".." that is left stands at the front. */
char *path_normalised(struct arena *arena, const char *path);

/* Whether a normalised path starts with "..". */
bool path_climbs(const char *path);

/* With each %20 and the like as its byte. */
char *path_unescaped(struct arena *arena, const char *path);

/* The same for all paths that differ only in letter case or Unicode form. */
char *path_folded(struct arena *arena, const char *path);
