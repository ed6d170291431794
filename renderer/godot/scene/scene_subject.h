/* A .tscn as a job's subject: as Godot draws it, with its scripts taken away. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node.h"
#include "renderer/scene/subject.h"

/* Takes over a tree from tree_build(), after a failure too, and loads all that its nodes need. Any
 * overrides are in place by then. NULL on failure. */
struct subject *scene_subject_create(struct assets *assets, struct scene_node *root,
                                     struct error *err);
