/* The material of a node or a mesh, for a job that names the holder and not the material. */
#pragma once

#include "renderer/godot/resources.h"

/* Sets `*out` to the resource itself if it is a material, else to the material that its first
 * surface is drawn in, else to NULL. */
bool material_holder_find(struct assets *assets, const struct resource *holder,
                          const struct resource **out, struct error *err);
