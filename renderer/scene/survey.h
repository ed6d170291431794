/* The vertices of a scene's 3D subject over all its frames, or over enough of them. */
#pragma once

#include "renderer/scene/scene.h"

/* Gets some of the points of one frame at a time, and may change them. */
typedef void survey_visitor(void *context, double u, vec3 *points, size_t count);

/* With `placed`, the points are in the world; else they are before the model's matrix. */
bool survey_points(struct scene *scene, bool placed, survey_visitor *visit, void *context,
                   struct error *err);
