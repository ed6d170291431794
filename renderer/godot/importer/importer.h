/* What Godot's editor makes of a model file, by the settings in its .import. */
#pragma once

#include "renderer/godot/resources.h"

/* A PackedScene whose `text` lists its nodes, as that of a .tscn does. It is cached, and lives as
 * long as the assets. NULL on failure. */
const struct resource *importer_scene(struct assets *assets, const struct file *file,
                                      struct error *err);

/* Likewise, one ArrayMesh of all that an OBJ file holds. */
const struct resource *importer_mesh(struct assets *assets, const struct file *file,
                                     struct error *err);
