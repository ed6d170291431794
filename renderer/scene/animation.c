#include "renderer/scene/animation.h"

#include "renderer/scene/ease.h"

#include <string.h>

bool animated_create(struct animated *animated, int size, int key_count, struct arena *arena) {
    struct keyframe *keys = arena_alloc(arena, (size_t)key_count, sizeof *keys);
    double *values = arena_alloc(arena, (size_t)key_count * (size_t)size, sizeof *values);
    if (!keys || !values)
        return false;
    for (int i = 0; i < key_count; i++)
        keys[i] = (struct keyframe){.at = (double)i / GREATER(key_count - 1, 1),
                                    .value = values + (size_t)i * (size_t)size};
    *animated = (struct animated){size, key_count, keys};
    return true;
}

bool animated_constant(struct animated *animated, int size, const double *value,
                       struct arena *arena) {
    if (!animated_create(animated, size, 1, arena))
        return false;
    if (value)
        memcpy(animated->keys[0].value, value, (size_t)size * sizeof *value);
    return true;
}

bool animated_ramp(struct animated *animated, double from, double to, struct arena *arena) {
    if (!animated_create(animated, 1, 2, arena))
        return false;
    animated->keys[0].value[0] = from;
    animated->keys[1].value[0] = to;
    return true;
}

/* The last key at or before u, or the first. A key typed as 0.3 must meet the frame at 3/10. */
static const struct keyframe *key_before(const struct animated *animated, double u) {
    int low = 0, high = animated->key_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (animated->keys[middle].at <= u + 1e-12)
            low = middle;
        else
            high = middle - 1;
    }
    return &animated->keys[low];
}

void animated_at(const struct animated *animated, double u, double *value) {
    const struct keyframe *from = key_before(animated, u), *to = from;
    double share = 0;
    if (from < &animated->keys[animated->key_count - 1] && u > from->at) {
        to = from + 1;
        share = ease_at(from->ease, (u - from->at) / (to->at - from->at));
    }
    for (int i = 0; i < animated->size; i++)
        value[i] = from->value[i] + (to->value[i] - from->value[i]) * share;
}

double animated_number(const struct animated *animated, double u) {
    struct animated first = *animated;
    first.size = 1;
    double value = 0;
    animated_at(&first, u, &value);
    return value;
}

void animated_floats(const struct animated *animated, double u, float *value) {
    double numbers[4] = {0};
    animated_at(animated, u, numbers);
    for (int i = 0; i < animated->size; i++)
        value[i] = (float)numbers[i];
}

double sequence_u(const struct sequence *sequence, int frame) {
    return (double)(frame % sequence->frames) / GREATER(sequence->frames - !sequence->loop, 1);
}

double sequence_time(const struct sequence *sequence, int frame) {
    double time = animated_number(&sequence->time, sequence_u(sequence, frame));
    return sequence->time_is_set ? time : time + (frame % sequence->frames) / sequence->fps;
}
