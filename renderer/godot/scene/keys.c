#include "renderer/godot/scene/keys.h"

#include <string.h>

enum { BEZIER_NUMBERS = 5, BEZIER_STEPS = 20 };

static const double *numbers_of(const struct variant *value, size_t least) {
    return variant_is(value, VARIANT_NUMBERS) && value->count >= least ? value->numbers : NULL;
}

/* Each key is a time, a transition and a value, all in one array. */
static void read_packed(struct keys *keys, const char *type, const struct variant *saved) {
    bool is_rotation = strcmp(type, "rotation_3d") == 0, is_one = strcmp(type, "blend_shape") == 0;
    keys->type = is_rotation ? "Quaternion" : is_one ? "float" : "Vector3";
    keys->width = is_rotation ? 4 : is_one ? 1 : 3;
    keys->stride = keys->width + 2;
    keys->times = numbers_of(saved, keys->stride);
    if (!keys->times)
        return;
    keys->count = saved->count / keys->stride;
    keys->transitions = keys->times + 1;
    keys->numbers = keys->times + 2;
}

static void read_listed(struct keys *keys, bool is_bezier, const struct variant *saved) {
    const struct variant *times = variant_member(saved, "times");
    keys->stride = 1;
    keys->times = numbers_of(times, 1);
    size_t count = keys->times ? times->count : 0;
    keys->transitions = numbers_of(variant_member(saved, "transitions"), count);
    keys->is_discrete = variant_int(variant_member(saved, "update"), 0) == 1;
    if (is_bezier)
        keys->points = numbers_of(variant_member(saved, "points"), count * BEZIER_NUMBERS);
    else
        keys->items = variant_member(saved, "values");
    keys->count = keys->points ? count : LESSER(count, variant_length(keys->items));
}

static double time_of(const struct keys *keys, size_t index) {
    return keys->times[index * keys->stride];
}

/* How many keys are at or before a time. One that is saved as 0.3 must meet the frame at 0.3. */
static size_t count_until(const struct keys *keys, double time) {
    size_t low = 0, high = keys->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (time_of(keys, middle) <= time + 1e-5 * fmax(time, 1))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool keys_read(struct keys *keys, const char *type, const struct variant *saved) {
    bool is_bezier = strcmp(type, "bezier") == 0;
    if (is_bezier || strcmp(type, "value") == 0)
        read_listed(keys, is_bezier, saved);
    else
        read_packed(keys, type, saved);
    keys->count = count_until(keys, keys->length);
    return keys->count > 0;
}

static struct variant number_variant(double number) {
    return (struct variant){VARIANT_NUMBER, "float", .number = number};
}

static struct variant key_value(const struct keys *keys, size_t index) {
    if (keys->items)
        return *variant_item(keys->items, index);
    const double *numbers = keys->numbers + index * keys->stride;
    return keys->width == 1
               ? number_variant(*numbers)
               : (struct variant){VARIANT_NUMBERS, keys->type, keys->width, .numbers = numbers};
}

static double bezier(const double points[4], double t) {
    double s = 1 - t;
    return s * s * (s * points[0] + 3 * t * points[1]) +
           t * t * (3 * s * points[2] + t * points[3]);
}

static double bezier_at(const struct keys *keys, size_t passed, double time) {
    const double *from = keys->points + (GREATER(passed, 1) - 1) * BEZIER_NUMBERS;
    if (passed == 0 || passed == keys->count)
        return from[0];
    const double *to = from + BEZIER_NUMBERS;
    double start = time_of(keys, passed - 1), end = time_of(keys, passed), t = 0.5;
    const double times[4] = {start, start + from[3], end + to[1], end};
    for (int step = 2; step < BEZIER_STEPS; step++)
        t += ldexp(bezier(times, t) < time ? 1 : -1, -step);
    return bezier((double[]){from[0], from[0] + from[4], to[0] + to[2], to[0]}, t);
}

/* Godot's ease(): 1 is steady, more starts slowly, less ends slowly, and below 0 does both. */
static double eased(double t, double curve) {
    if (curve >= 0)
        return curve >= 1 ? pow(t, curve) : curve > 0 ? 1 - pow(1 - t, 1 / curve) : 0;
    return t < 0.5 ? pow(2 * t, -curve) / 2 : 1 - pow(2 - 2 * t, -curve) / 2;
}

/* The two keys that a time lies between, and the one before and after those. */
struct span {
    double times[4], numbers[4][CHANNEL_MOST_NUMBERS];
    size_t width;
};

/* `index` may lie past either end: it then goes round, or stays at the end. */
static size_t place_key(const struct keys *keys, ptrdiff_t index, double *time) {
    ptrdiff_t count = (ptrdiff_t)keys->count;
    ptrdiff_t laps = keys->wraps ? (index + 2 * count) / count - 2 : 0;
    size_t found = (size_t)CLAMPED(index - laps * count, 0, count - 1);
    *time = time_of(keys, found) + (double)laps * keys->length;
    return found;
}

/* Takes each key the short way round from the one before it. */
static void unwind(struct span *span, bool is_quaternion) {
    for (int key = 1; key < 4; key++) {
        double *own = span->numbers[key], *before = span->numbers[key - 1], dot = 0;
        for (size_t i = 0; i < span->width; i++)
            dot += own[i] * before[i];
        for (size_t i = 0; i < span->width; i++)
            own[i] = is_quaternion ? copysign(1, dot) * own[i]
                                   : before[i] + remainder(own[i] - before[i], 2 * M_PI);
    }
}

static double lerp_in_time(double a, double b, double from, double to, double time) {
    return to == from ? b : a + (b - a) * (time - from) / (to - from);
}

/* Barry and Goldman's pyramid for a Catmull-Rom spline with uneven keys. */
static double cubic(const struct span *span, size_t i, double share) {
    const double *t = span->times;
    double time = t[1] + (t[2] - t[1]) * share, level[3];
    for (int k = 0; k < 3; k++)
        level[k] = lerp_in_time(span->numbers[k][i], span->numbers[k + 1][i], t[k], t[k + 1], time);
    return lerp_in_time(lerp_in_time(level[0], level[1], t[0], t[2], time),
                        lerp_in_time(level[1], level[2], t[1], t[3], time), t[1], t[2], time);
}

/* The share of a straight line between two quaternions that turns steadily. */
static double steady_share(const struct span *span, double share) {
    double dot = 0;
    for (size_t i = 0; i < span->width; i++)
        dot += span->numbers[1][i] * span->numbers[2][i];
    double angle = acos(fmin(dot, 1)), far = sin(share * angle), near = sin((1 - share) * angle);
    return angle > 1e-4 ? far / (near + far) : share;
}

static void blend(const struct keys *keys, struct span *span, double share,
                  struct keyed_value *value) {
    struct variant *variant = &value->variant;
    bool is_quaternion = variant_has_type(variant, "Quaternion");
    bool is_cubic = keys->interpolation == KEYS_CUBIC || keys->interpolation == KEYS_CUBIC_ANGLE;
    bool is_whole = variant->kind == VARIANT_BOOL || variant_has_type(variant, "int") ||
                    variant->type[strlen(variant->type) - 1] == 'i';
    if (is_quaternion || (keys->interpolation >= KEYS_LINEAR_ANGLE && span->width == 1))
        unwind(span, is_quaternion);
    if (is_quaternion && !is_cubic)
        share = steady_share(span, share);
    for (size_t i = 0; i < span->width; i++) {
        double number = is_cubic
                            ? cubic(span, i, share)
                            : lerp_in_time(span->numbers[1][i], span->numbers[2][i], 0, 1, share);
        value->numbers[i] = is_whole ? round(number) : number;
    }
    if (variant->kind == VARIANT_NUMBERS)
        variant->numbers = value->numbers;
    else
        variant->number = value->numbers[0];
}

static void interpolate(const struct keys *keys, size_t passed, double time,
                        struct keyed_value *value) {
    struct span span = {0};
    size_t from = place_key(keys, (ptrdiff_t)passed - 1, &span.times[1]);
    value->variant = key_value(keys, from);
    span.width = value->variant.kind == VARIANT_NUMBERS ? value->variant.count : 1;
    if (keys->is_discrete || keys->interpolation == KEYS_NEAREST ||
        span.width > CHANNEL_MOST_NUMBERS)
        return;
    for (int k = 0; k < 4; k++) {
        struct variant key =
            key_value(keys, place_key(keys, (ptrdiff_t)passed - 2 + k, &span.times[k]));
        if (variant_numbers(&key, span.width, span.numbers[k]) != span.width ||
            key.kind == VARIANT_ARRAY)
            return;
    }
    double gap = span.times[2] - span.times[1];
    double share = gap > 0 ? CLAMPED((time - span.times[1]) / gap, 0, 1) : 0;
    blend(keys, &span, eased(share, keys->transitions ? keys->transitions[from * keys->stride] : 1),
          value);
}

bool keys_at(const struct keys *keys, double time, struct keyed_value *value) {
    size_t passed = count_until(keys, time);
    if (keys->is_discrete && !passed && !keys->wraps)
        return false;
    if (keys->points)
        value->variant = number_variant(bezier_at(keys, passed, time));
    else
        interpolate(keys, passed, time, value);
    return true;
}
