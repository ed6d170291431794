/* A field that gives one of Godot's resources. */
#pragma once

#include "api/field/field.h"
#include "renderer/godot/resources.h"

/* A name, which may end in "::ID", or the file itself. Leaves `*out` alone if it is absent. */
bool field_resource(struct assets *assets, struct field field, const struct resource **out,
                    struct error *err);
