/* A job's files and shader, as assets. */
#pragma once

#include "api/job/job.h"
#include "renderer/assets/assets.h"

/* A name in it counts as its text: the maker that looks it up makes the entry follow the file. */
void cache_key_add_json(struct cache_key *key, const cJSON *value);

/* Gives the assets, and the readers of the job's fields, its `files`. Close them, after a failure
 * too, before the job is released. Closing fails as files_check() does. */
bool assets_open_files(struct assets *assets, struct field root, struct error *err);
bool assets_close_files(struct assets *assets, struct error *err);

/* For the shaders that are compiled from now on. */
bool assets_read_includes(struct assets *assets, struct field includes, struct error *err);

/* The `shader` of `object`, with its `includes` and `shader_path`. NULL on failure. */
struct program *assets_shader(struct assets *assets, struct field object, struct error *err);
