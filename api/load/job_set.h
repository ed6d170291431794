/* A job's `set`: values for the properties of a scene's nodes. */
#pragma once

#include "api/field/field.h"
#include "renderer/godot/scene/motion.h"

/* Before the nodes are loaded. */
bool job_set_read(struct field set, struct scene_node *root, struct motion *motion,
                  struct error *err);

/* After a frame has been made of them: warns of each property that nothing asked for. */
bool job_set_check(struct field set, struct scene_node *root, struct motion *motion,
                   struct error *err);
