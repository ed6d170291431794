#pragma once

#include "api/load/job_assets.h"

/* Makes a job's scene from its assets, and completes its plan. The scene's painter is set, and
 * the scene then borrows the job's `values`. Release the scene after a failure too. */
bool assemble_scene(struct job *job, struct assets *assets, struct scene *scene, struct error *err);
