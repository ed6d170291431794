/* Unseen ground under the subject, which shows only the shadows that fall on it. */
#pragma once

#include "renderer/scene/scene.h"

/* The Godot shader of its material. */
extern const char floor_shader[];

bool floor_create(struct mesh *floor, struct error *err);

/* Adds it to the scene's world, with a light from above for the shade close under things. `sun` is
 * the job's light. */
bool floor_add(struct scene *scene, const struct light *sun, struct error *err);
