/* The ArrayMeshes of text files, which hold the buffers that Godot gives its GPU. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/model/model.h"

/* A model of just its surfaces, from the cache. NULL on failure. */
const struct model *mesh_arrays_load(struct assets *assets, const struct resource *resource,
                                     struct error *err);
