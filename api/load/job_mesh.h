/* A job's `mesh`, with its `animation` and `hide`. */
#pragma once

#include "api/load/assemble.h"

/* In the assembly's material if it has one, else in the model's own. Sets the assembly's `model`
 * where one is needed. NULL on failure. */
struct subject *job_mesh_load(const struct job *job, struct assets *assets,
                              struct assembly *assembly, struct error *err);
