/* The keys of one track of a Godot Animation, and the value that they give at a time. */
#pragma once

#include "renderer/godot/resource.h"
#include "renderer/godot/scene/node_channel.h"

enum loop_mode { LOOP_NONE, LOOP_LINEAR, LOOP_PING_PONG };
enum key_interpolation {
    KEYS_NEAREST,
    KEYS_LINEAR,
    KEYS_CUBIC,
    KEYS_LINEAR_ANGLE,
    KEYS_CUBIC_ANGLE
};

/* It borrows its arrays. */
struct keys {
    size_t count, stride;              /* of `times` and of `transitions` */
    const double *times, *transitions; /* the second may be NULL */
    /* The values are one of these: an array; numbers of `type`, `stride` apart; or a Bezier
     * curve's, each with its two handles. */
    const struct variant *items;
    const double *numbers, *points;
    const char *type;
    size_t width;
    enum key_interpolation interpolation;
    bool is_discrete, wraps;
    double length; /* of the animation */
};

/* A value with room for its numbers. */
struct keyed_value {
    struct variant variant;
    double numbers[CHANNEL_MOST_NUMBERS];
};

/* Reads the `keys` of a track of this type. False if there are none that can be played. */
bool keys_read(struct keys *keys, const char *type, const struct variant *saved);

/* `time` is within the animation. False before the first key of a discrete track. */
bool keys_at(const struct keys *keys, double time, struct keyed_value *value);
