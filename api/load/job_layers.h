/* A job's `layers`, or its one `box`. */
#pragma once

#include "api/load/assemble.h"

/* Makes the whole assembly: its scene is the background, and its stack has the layers. */
bool job_layers_assemble(const struct job *job, struct assets *assets, struct assembly *assembly,
                         struct error *err);
