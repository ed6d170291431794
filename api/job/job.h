/* A request, checked as far as it can be without decoding or compiling. Any thread may read one. */
#pragma once

#include "api/field/document.h"
#include "renderer/effects/effects.h"
#include "renderer/output/output.h"
#include "renderer/scene/staging.h"

enum job_draws {
    DRAWS_EFFECT,
    DRAWS_SHADER,
    DRAWS_MATERIAL,
    DRAWS_SCENE,
    DRAWS_LAYERS,
    DRAWS_MODEL
};

struct job {
    struct document document;
    struct field root;
    const struct limits *limits;
    enum job_draws draws;
    const struct effect *effect; /* or NULL */
    struct staging staging;      /* its size and frame count are 0 while they are open */
    struct arena values;         /* holds the staging's animated values */
    struct output_plan plan;
    bool is_z_up, fits;
    bool has_background_image, has_fit, has_format, has_range;
    struct job_layer *layers; /* a job with just a `box` has itself as one */
    int layer_count;
    bool is_layer;
    /* It has neither `frames` nor `duration`; one that says "frames": 1 knows what it gets. A
     * layer has this, and its format, from the job. */
    bool is_still_by_default;
    bool is_inspected; /* so its model is read whole, to be listed */
};

/* Borrows the request and the limits. Release the job after a failure too. */
bool job_read(struct job *job, const struct request *request, const struct limits *limits,
              struct error *err);
void job_release(struct job *job);

/* What a job's size and an "auto" duration follow: its main texture or its subject. 0 for none. */
struct job_defaults {
    int width, height;
    double seconds;
};

/* Whether only loading can tell those, and the job needs them. */
bool job_waits_for_defaults(const struct job *job);

/* Completes a copy of the job's staging, and gives the whole plan. */
bool job_settle(const struct job *job, struct job_defaults defaults, struct staging *staging,
                struct output_plan *plan, struct error *err);

/* The first step of that, which may be taken sooner. */
bool job_settle_size(const struct job *job, struct job_defaults defaults, struct staging *staging,
                     struct error *err);
