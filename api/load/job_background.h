/* A job's `background`, where that is a picture, and its `fit`. */
#pragma once

#include "api/load/assemble.h"

/* Sets the scene's backdrop. A generated one gets the size that the staging has so far. */
bool job_background_load(const struct job *job, struct assets *assets, struct scene *scene,
                         struct error *err);

/* Once the staging's size is settled. */
bool job_background_place(const struct job *job, struct scene *scene, struct warnings *warnings,
                          struct error *err);

/* How long it plays, if it is animated; else 0. */
double job_background_seconds(const struct scene *scene);
