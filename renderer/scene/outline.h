/* Frames a shot by the subject's own outline, and by that of its shadow on the floor. */
#pragma once

#include "renderer/scene/scene.h"

/* The orbiting camera's right, up and back. */
void outline_orbit_axes(const struct staged_camera *staged, double u, double axes[3][3]);

/* Sets the shot's ground. */
bool outline_find_ground(struct scene *scene, struct error *err);

/* Sets the shot's distance, size and shift, given its pivot and any ground. `nearest` gets how
 * far the subject reaches from the pivot towards the camera. */
bool outline_fill_frame(struct scene *scene, double fov, double *nearest, struct error *err);
