/* A request, checked as far as it can be without decoding or compiling. Any thread may read one. */
#pragma once

#include "api/field/document.h"
#include "renderer/effects/effects.h"
#include "renderer/mesh/mesh.h"
#include "renderer/output/output.h"
#include "renderer/scene/staging.h"

struct job {
    struct document document;
    struct field root;
    const struct limits *limits;
    const struct effect *effect; /* NULL for a shader */
    struct staging staging;      /* its size and frame count are 0 while they are open */
    struct arena values;         /* holds the staging's animated values */
    struct output_plan plan;
    struct mesh_options mesh;
    bool has_background_image, has_format, has_range;
};

/* Borrows the request and the limits. Release the job after a failure too. */
bool job_read(struct job *job, const struct request *request, const struct limits *limits,
              struct error *err);
void job_release(struct job *job);

/* Settles what the job left to its main texture, which may be NULL, and completes the plan. */
bool job_settle(struct job *job, const struct texture *main, struct error *err);
