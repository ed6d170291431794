/* The meshes of Godot's PrimitiveMesh classes, from BoxMesh to TorusMesh. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/mesh/mesh.h"

bool mesh_primitive_is_one(const struct resource *resource);

/* Cached by its measures. NULL on failure. */
struct mesh *mesh_primitive_load(struct assets *assets, const struct resource *resource,
                                 struct error *err);
