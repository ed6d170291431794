/* Finds on disk the files that a shader includes. */
#pragma once

#include "server/cli/local_parts.h"

#include <cjson/cJSON.h>

/* All but `source` may be NULL. */
struct local_shader {
    const char *source;
    const char *file;     /* that it was read from */
    const char *job_file; /* a shader with no file counts as lying beside this */
    const char *given_path;
    const cJSON *given_includes;
};

/* Adds a part for each include that the job lacks, and "shader_path" if the job has none. One that
 * is not on disk is left out: whether it is needed is for the compiler to say. */
bool local_includes_add(struct local_parts *parts, const struct local_shader *shader,
                        struct error *err);
