/* A job's `material`: one of Godot's, or a file, node or mesh that holds one. */
#pragma once

#include "api/load/assemble.h"

/* Sets the assembly's `material` and `materials`. `later` is as for
 * material_of_resource_unshared(). A job that is only inspected may name a file with any number of
 * materials, and then gets just their list. */
bool material_field_load(const struct job *job, struct assets *assets, const char *const *later,
                         struct assembly *assembly, struct error *err);
