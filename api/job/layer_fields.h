/* The keys that place a layer in the frame and in time. */
#pragma once

#include "api/job/job.h"

enum layer_length { LAYER_TO_THE_END, LAYER_AUTO, LAYER_GIVEN };

struct job_layer {
    struct job job;  /* what it draws; its size and frames are open */
    struct rect box; /* empty for the whole frame */
    double start, duration;
    enum layer_length length;
    struct animated opacity;
    const char *name; /* or NULL */
    bool is_visible;
};

/* Reads `box` from the layer's job, and the rest from `object`, which may be absent. */
bool layer_fields_read(struct field object, const struct limits *limits, struct arena *arena,
                       struct job_layer *layer, struct error *err);
