/* Godot's Environment, from its resource. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/scene/environment.h"

/* Loads its sky and its textures, reads the rest, and warns of what is not drawn. */
bool environment_of_resource(struct assets *assets, const struct resource *resource,
                             struct environment *environment, struct error *err);

/* Reads all but those again, as an animation may have changed them. */
void environment_read_values(const struct resource *resource, struct environment *environment);
