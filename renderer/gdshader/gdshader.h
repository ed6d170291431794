/* The Godot 4 shading language, compiled to GLSL ES. Makes no GL calls; any thread may call. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/limits.h"
#include "renderer/files/files.h"
#include "renderer/program/program.h"

struct gdshader_file {
    const char *path; /* empty for a shader whose path is not known */
    struct bytes text;
};

struct gdshader_input {
    struct gdshader_file shader;
    const struct gdshader_file *includes;
    size_t include_count;
    bool driver_cuts_loops; /* see renderer/program/loop_watch.h */
    struct files *files;    /* for an #include that is none of those; may be NULL */
};

/* The program borrows nothing from the input; free it with program_release(). On failure there is
 * nothing to free, and `err` has the file, line and column. */
bool gdshader_compile(const struct gdshader_input *input, const struct limits *limits,
                      struct program *program, struct error *err);
