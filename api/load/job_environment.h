/* A job's `environment`: a name, a Godot resource, a sky shader, a panorama, or an object of
 * settings. */
#pragma once

#include "api/load/assemble.h"

/* Sets the scene's `environment` and `lighting`. A sky that the job draws is put into it. */
bool job_environment_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                          struct error *err);
