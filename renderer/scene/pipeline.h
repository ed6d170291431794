/* A program that the driver has compiled, and the setting of its uniforms. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/program/loop_watch.h"
#include "renderer/program/program.h"
#include "renderer/scene/pose.h"

struct pipeline {
    struct program program;
    GLuint linked;
    struct loop_watch loop_watch;
    GLint *pose_locations, *uniform_locations;
    int *sampler_units;        /* each sampler's first texture unit, or -1 if it is never read */
    double *numbers;           /* room for the largest uniform, */
    union uniform_word *words; /* and for it as GL takes it */
};

/* Takes the program, after a failure too. */
struct pipeline *pipeline_create(struct program *program, struct error *err);
void pipeline_destroy(struct pipeline *pipeline);

/* Makes it current, with `values`, one for each of its uniforms, as they stand in this pose. */
void pipeline_use(struct pipeline *pipeline, const struct pose *pose,
                  const struct animated *values);
