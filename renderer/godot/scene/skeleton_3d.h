/* Skeleton3D, whose bones stand as its properties say in each frame. */
#pragma once

#include "renderer/godot/scene/world_classes.h"

struct skeleton;

/* Sets `*out`, to NULL if `node` is NULL or no Skeleton3D. It lives as long as the assets. */
bool skeleton_3d_of(struct assets *assets, struct scene_node *node, struct skeleton **out,
                    struct error *err);

/* Readies a node, which need not be loaded, for the next function. False when out of memory. */
bool skeleton_3d_index_bones(struct scene_node *node, struct arena *arena);

/* The first bone of that name, or NO_INDEX. */
int skeleton_3d_bone_named(const struct scene_node *node, const char *name);

/* The bone of that name; with no name, `number` if there is such a bone. Else NO_INDEX. */
int skeleton_3d_find_bone(const struct skeleton *skeleton, const char *name, int number);

/* Where each bone stands now, in the skeleton's space; and where one does at rest. */
const mat4s *skeleton_3d_pose(struct skeleton *skeleton);
mat4s skeleton_3d_rest(const struct skeleton *skeleton, int bone);
