/* A job's `uniforms`, and names there or under `textures` that the program lacks. */
#pragma once

#include "api/field/field.h"
#include "renderer/program/program.h"
#include "renderer/scene/animation.h"

/* Types a job's `uniforms` by the program's table. `values` has one for each row of the table;
 * those that the job gives are replaced, and live in `arena`. */
bool uniform_fields_read(struct field uniforms, const struct program *program, struct arena *arena,
                         struct animated *values, struct warnings *warnings, struct error *err);

/* For a member of `uniforms` or `textures` that the program lacks. It is an error, unless the
 * shader declares the name in a branch of #if that is off. */
bool uniform_fields_stray(struct field member, bool is_texture, const struct program *program,
                          struct warnings *warnings, struct error *err);
