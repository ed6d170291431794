#include "renderer/ink/lifts.h"

/* Fewer points are a figure drawn by its corners. */
enum { FEWEST_POINTS = 8 };

/* In usual steps. */
static const double MARKER_DISTANCE = 3, JUMP = 3;

/* A jump that goes straight on may be a slow recorder's, and must be this much longer. */
static const double STRAIGHT_JUMP = 3;

static bool may_be_marker(struct point at) {
    return at.x == at.y && (at.x == 0 || at.x == -1);
}

static double usual_step(struct points samples) {
    double sum = 0, count = 0;
    for (size_t i = 1; i < samples.count; i++)
        if (!may_be_marker(samples.items[i - 1].at) && !may_be_marker(samples.items[i].at)) {
            sum += points_step(samples, i);
            count++;
        }
    return count > 0 ? sum / count : INFINITY;
}

/* The new stroke has the first one's pen. */
static void lift_before(struct recording *recording, size_t i) {
    struct recorded_pen pen = *(const struct recorded_pen *)recording->pens.data;
    if (!recording->samples.items[i].starts)
        recording_end_stroke(recording, i, pen);
}

static bool is_far(struct points samples, size_t i, size_t other, double far) {
    return other >= samples.count || may_be_marker(samples.items[other].at) ||
           point_distance(samples.items[i].at, samples.items[other].at) > far;
}

bool lifts_cut_at_markers(struct recording *recording) {
    struct points samples = path_from(&recording->samples, 0);
    if (samples.count < FEWEST_POINTS)
        return false;
    double far = MARKER_DISTANCE * usual_step(samples);
    size_t kept = 1;
    bool lifted = false;
    for (size_t i = 1; i < samples.count; i++) {
        if (may_be_marker(samples.items[i].at) &&
            point_distance(samples.items[i].at, samples.items[kept - 1].at) > far &&
            is_far(samples, i, i + 1, far)) {
            lifted = true;
            continue;
        }
        samples.items[kept++] = samples.items[i];
        if (lifted)
            lift_before(recording, kept - 1);
        lifted = false;
    }
    recording->samples.count = kept;
    return kept < samples.count;
}

static bool goes_straight_on(const struct pen_point *to) {
    struct point heading = point_heading(to[-1].at, to->at);
    return point_dot(heading, point_heading(to[-2].at, to[-1].at)) > 0.7 ||
           point_dot(heading, point_heading(to->at, to[1].at)) > 0.7;
}

bool lifts_cut_at_jumps(struct recording *recording) {
    struct points samples = path_from(&recording->samples, 0);
    if (samples.count < 2 * (size_t)FEWEST_POINTS)
        return false;
    double least = fmax(JUMP * usual_step(samples), points_letter_size(samples) / 4);
    bool found = false;
    for (size_t i = 2; i + 1 < samples.count; i++) {
        double around = (points_step(samples, i - 1) + points_step(samples, i + 1)) / 2;
        double factor = goes_straight_on(&samples.items[i]) ? STRAIGHT_JUMP * JUMP : JUMP;
        if (points_step(samples, i) > fmax(least, factor * around)) {
            lift_before(recording, i);
            found = true;
        }
    }
    return found;
}
