/* A job's `scene`, with its `set`, `animation` and `hide`. */
#pragma once

#include "api/load/assemble.h"

/* Sets the assembly's `tree`. NULL on failure. */
struct subject *job_scene_load(const struct job *job, struct assets *assets,
                               struct assembly *assembly, struct error *err);

/* Once the assembly's scene is built. For a job that draws no scene, it does nothing. */
bool job_scene_check(const struct job *job, struct assembly *assembly, struct error *err);
