/* One permutation of a program, as the driver has compiled it. */
#pragma once

#include "renderer/draw/builtins.h"
#include "renderer/program/loop_watch.h"
#include "renderer/program/permutation.h"

struct pipeline {
    const struct program *program;
    struct permutation permutation;
    GLuint linked;
    struct loop_watch loop_watch;
    bool is_watched; /* in the frame that is being drawn */
    GLint *builtin_locations, *uniform_locations;
    /* Texture units, or -1 for what is never read. For an array, that of its first element. */
    int *sampler_units, shadow_unit, radiance_unit;
    double *numbers;           /* room for the largest uniform, */
    union uniform_word *words; /* and for it as GL takes it */
    struct arena arena;
    struct pipeline *next, *next_watched;
};

/* Linked on first use, and kept in program->gpu. NULL on failure. */
struct pipeline *pipeline_for(struct program *program, struct permutation permutation,
                              struct error *err);

/* Makes it current, with the material's values as they stand at `u`. If its loops need watching, it
 * joins the list `watched`. */
void pipeline_use(struct pipeline *pipeline, const struct builtins *builtins,
                  const struct material *material, double u, struct pipeline **watched);

/* After each frame, a failed one too. Fails if the driver cut a loop of any of them short. */
bool pipeline_check_loops(struct pipeline *watched, struct error *err);
