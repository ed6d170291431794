/* The materials that a file, a node or a mesh holds. */
#pragma once

#include "renderer/godot/resources.h"

/* Sets `*out` to the resource itself if it is a material, else to the material that its first
 * surface is drawn in, else to NULL. */
bool material_holder_find(struct assets *assets, const struct resource *holder,
                          const struct resource **out, struct error *err);

struct listed_material {
    const char *name;                  /* as resource_load() takes it */
    const char *type;                  /* "Material" for one in another file */
    const struct reference *reference; /* NULL for the file's own resource */
    const struct listed_material *next;
};

/* Those that the file of `resource` defines or names, in its order. They live in `arena`. */
bool material_holder_list(const struct resource *resource, struct arena *arena,
                          const struct listed_material **out, struct error *err);
