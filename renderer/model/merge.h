/* All the triangles of a pose as one mesh, for a job that draws them in one material. */
#pragma once

#include "renderer/model/model_pose.h"

/* The ball that merging takes to the origin and to a radius of 1. */
struct fit {
    double centre[3], radius;
};

#define FIT_NONE ((struct fit){.radius = 1})

/* About the centre of an updated pose's bounding box, and through its farthest vertex. Points and
 * lines count only where there is nothing else. */
struct fit merge_fit(const struct model_pose *pose);

/* Bakes an updated pose into `mesh`, which is empty or the last result: that is changed in place
 * where its triangles stay the same. The caller releases it, after a failure too. `z_up` stands a
 * model upright, unless its file has had that done. */
bool merge_pose(const struct model_pose *pose, struct fit fit, bool z_up, struct mesh *mesh,
                struct error *err);
