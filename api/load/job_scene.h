/* A job's `scene`. */
#pragma once

#include "api/load/assemble.h"

/* NULL on failure. */
struct subject *job_scene_load(const struct job *job, struct assets *assets, struct error *err);
