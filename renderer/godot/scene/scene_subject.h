/* A .tscn as a job's subject: as Godot draws it, with its scripts taken away. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/motion.h"
#include "renderer/scene/subject.h"

/* Takes over a tree from tree_build(), after a failure too, and loads all that its nodes need. It
 * borrows `motion`, whose channels are all open. NULL on failure. */
struct subject *scene_subject_create(struct assets *assets, struct scene_node *root,
                                     struct motion *motion, struct error *err);
