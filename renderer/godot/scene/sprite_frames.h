/* Which picture a sprite shows: a cell of its sheet, or a frame of its SpriteFrames. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node.h"

/* The part of a texture of this size that its region and its frame leave: x, y, width, height. */
vec4s sprite_frames_region(const struct scene_node *node, vec2s size);

/* Makes the "animations" of its SpriteFrames the node's `loaded`. */
bool sprite_frames_load(struct assets *assets, struct scene_node *node, struct error *err);

/* How long its autoplay takes to play once; 0 if it has none, or is no AnimatedSprite2D. */
double sprite_frames_seconds(const struct scene_node *node);

/* The reference to the texture that shows at a time; or NULL. Its autoplay runs from time 0, unless
 * its frame or its animation is overridden. */
const struct variant *sprite_frames_texture(const struct scene_node *node, double time);
