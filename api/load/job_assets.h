/* A job's files, program, textures and mesh: made from its fields, or found in the cache. */
#pragma once

#include "api/job/job.h"
#include "renderer/assets/assets.h"
#include "renderer/scene/scene.h"

/* A name in it counts as its text: the maker that looks it up makes the entry follow the file. */
void cache_key_add_json(struct cache_key *key, const cJSON *value);

/* Gives the assets, and the readers of the job's fields, its `files`. Close them, after a failure
 * too, before the job is released. Closing fails as files_check() does. */
bool assets_open_files(struct assets *assets, struct field root, struct error *err);
bool assets_close_files(struct assets *assets, struct error *err);

/* For the shaders that are compiled from now on. */
bool assets_read_includes(struct assets *assets, struct field includes, struct error *err);

/* Each gives NULL on failure. */
/* The `shader` of `object`, with its `includes` and `shader_path`. */
struct program *assets_shader(struct assets *assets, struct field object, struct error *err);
struct pipeline *assets_pipeline(struct assets *assets, struct job *job, struct error *err);
struct drawn_mesh *assets_model(struct assets *assets, struct job *job, struct error *err);

/* `width` and `height` are as in struct texture_context. */
struct picture *assets_picture(struct assets *assets, struct job *job, struct field texture,
                               int width, int height, struct error *err);
