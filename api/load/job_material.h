/* The one material that a job draws in: its `effect`, `shader` or `material`, with its `uniforms`
 * and `textures`. */
#pragma once

#include "api/load/assemble.h"

/* Sets the assembly's `material` and `main`. */
bool job_material_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                       struct error *err);
