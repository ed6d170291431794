/* All that changes a scene's properties: the job's `set`, and the animations that play. */
#pragma once

#include "renderer/godot/scene/player.h"
#include "renderer/scene/viewport.h"

/* A value of `set` that moves. */
struct moving_value {
    struct node_channel_part part;
    struct variant shape; /* its kind and type */
    struct animated numbers;
    struct moving_value *next;
};

struct motion {
    struct node_channels channels;
    struct playback playback;
    struct moving_value *values; /* which win over the animations */
};

static inline bool motion_moves(const struct motion *motion) {
    return motion->playback.tracks || motion->values;
}

/* Gives each property its value at a moment. */
void motion_apply(const struct motion *motion, struct moment moment);

/* A value of a shape, with these numbers, which it may borrow. */
struct variant motion_variant(struct variant shape, const double *numbers);
