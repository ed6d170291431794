/* Values that change along a sequence, and where each frame stands in it. */
#pragma once

#include "renderer/base/arena.h"

#include <stdbool.h>

struct keyframe {
    double at;
    int ease; /* of the stretch after it */
    double *value;
};

/* A constant has one key. Keys are in order of `at`. */
struct animated {
    int size; /* numbers in a value */
    int key_count;
    struct keyframe *keys;
};

/* With zeroed values, and keys spread evenly from 0 to 1. False when out of memory. */
bool animated_create(struct animated *animated, int size, int key_count, struct arena *arena);

/* One key, holding a copy of `value`, or zeros if that is NULL. */
bool animated_constant(struct animated *animated, int size, const double *value,
                       struct arena *arena);

/* One number that goes steadily from `from` to `to`. */
bool animated_ramp(struct animated *animated, double from, double to, struct arena *arena);

void animated_at(const struct animated *animated, double u, double *value);
double animated_number(const struct animated *animated, double u);
/* For a value of up to four numbers. */
void animated_floats(const struct animated *animated, double u, float *value);

struct sequence {
    int frames, views; /* the frames are drawn once for each view, and numbered on */
    double fps;
    bool loop;
    struct animated time;
    bool time_is_set; /* `time` is TIME itself, not TIME at the first frame */
};

static inline int sequence_length(const struct sequence *sequence) {
    return sequence->frames * sequence->views;
}

static inline int sequence_view(const struct sequence *sequence, int frame) {
    return frame / sequence->frames;
}

/* Where a frame stands, from 0 to 1. */
double sequence_u(const struct sequence *sequence, int frame);
double sequence_time(const struct sequence *sequence, int frame);
