#include "renderer/ink/recording.h"

#include "renderer/ink/nib.h"
#include "renderer/ink/smooth.h"

#include <stdlib.h>

/* In seconds. A pause is kept up to the first, and however long it was, stays under the second. */
static const double PAUSE_KEPT = 0.25, LONGEST_PAUSE = 0.6;
static const double SHORTEST_LIFT = 0.03, LONGEST_STEP = 5;

/* What holds for a whole recording. */
struct hand {
    double letter_size, radius;
    double mean_pressure; /* 0 if it never varies */
    double mean_speed;    /* 0 if there are no times */
};

void recording_end_stroke(struct recording *recording, size_t first, struct recorded_pen pen) {
    if (first == recording->samples.count)
        return;
    recording->samples.items[first].starts = true;
    buffer_append(&recording->pens, &pen, sizeof pen);
}

void recording_release(struct recording *recording) {
    path_release(&recording->samples);
    buffer_release(&recording->pens);
}

static double shorten_pause(double seconds) {
    double room = LONGEST_PAUSE - PAUSE_KEPT;
    return seconds <= PAUSE_KEPT ? seconds
                                 : PAUSE_KEPT + room * tanh((seconds - PAUSE_KEPT) / room);
}

static double seconds_down(struct points samples) {
    double seconds = 0;
    for (size_t i = 1; i < samples.count; i++)
        if (!samples.items[i].starts)
            seconds += fmax(samples.items[i].time - samples.items[i - 1].time, 0);
    return seconds;
}

/* No pad samples this fast or this slowly, so such times were in some other unit. */
static bool has_wrong_unit(struct points samples) {
    enum { FEWEST_STEPS = 8 };
    static const double FASTEST = 1e-4, SLOWEST = 2; /* in seconds a step */
    double steps = 0, seconds = seconds_down(samples);
    for (size_t i = 0; i < samples.count; i++)
        steps += !samples.items[i].starts;
    return steps >= FEWEST_STEPS && seconds > 0 &&
           (seconds < FASTEST * steps || seconds > SLOWEST * steps);
}

static void drop_times(struct points samples, struct warnings *warnings) {
    warnings_add(warnings, "the strokes' times cannot be milliseconds, so they are not used; "
                           "convert them to keep the rhythm");
    for (size_t i = 0; i < samples.count; i++)
        samples.items[i].time = 0;
}

/* Makes times run from 0 and never fall. Returns whether there were any. */
static bool settle_times(struct points samples, double letter_size) {
    double recorded = samples.items[0].time, now = samples.items[0].time = 0;
    bool ticks = false, moves = false;
    for (size_t i = 1; i < samples.count; i++) {
        struct pen_point *sample = &samples.items[i];
        double gap = fmax(sample->time - recorded, 0);
        recorded = sample->time;
        ticks |= gap > 0 && !sample->starts;
        moves |= !sample->starts;
        if (sample->starts)
            now += fmax(shorten_pause(gap), SHORTEST_LIFT);
        else if (points_step(samples, i) < letter_size / 20)
            now += shorten_pause(gap);
        else
            now += fmin(gap, LONGEST_STEP);
        sample->time = now;
    }
    return ticks || (!moves && recorded != 0);
}

/* A mouse reports one pressure while it is down, and may report 0 as it lifts. */
static double mean_pressure(struct points samples) {
    double sum = 0, least = INFINITY, most = 0;
    for (size_t i = 0; i < samples.count; i++) {
        double pressure = samples.items[i].radius;
        sum += pressure;
        least = pressure > 0 ? fmin(least, pressure) : least;
        most = fmax(most, pressure);
    }
    return most > least ? sum / (double)samples.count : 0;
}

static double mean_speed(struct points samples) {
    double seconds = seconds_down(samples);
    return seconds > 0 ? points_length(samples) / seconds : 0;
}

/* From 0 for the pen's thinnest line to 1 for its thickest, and 0.5 on average. */
static double weight_at(struct points stroke, size_t i, const struct hand *hand) {
    if (hand->mean_pressure > 0)
        return fmin(stroke.items[i].radius / hand->mean_pressure / 2, 1);
    size_t first = i > 2 ? i - 2 : 0, last = LESSER(i + 2, stroke.count - 1);
    double usual_way = hand->mean_speed * (stroke.items[last].time - stroke.items[first].time);
    double way = points_length((struct points){stroke.items + first, last - first + 1});
    return usual_way > 0 ? usual_way / (usual_way + way) : 0.5;
}

/* Turns pressures into radii. `weights` is scratch room. */
static void set_radii(struct points stroke, struct recorded_pen pen, const struct hand *hand,
                      struct point *weights) {
    if (pen.thickest == 0) {
        pen.thinnest = 0.35 * hand->radius;
        pen.thickest = 1.65 * hand->radius;
    }
    for (size_t i = 0; i < stroke.count; i++)
        weights[i].x = weight_at(stroke, i, hand);
    smooth_values(stroke, hand->letter_size / 16, weights);
    bool is_dot = points_length(stroke) == 0;
    for (size_t i = 0; i < stroke.count; i++) {
        double radius = mix(pen.thinnest, pen.thickest, is_dot ? 0.75 : weights[i].x);
        stroke.items[i].radius = (float)(is_dot && pen.dot > 0 ? pen.dot : radius);
    }
}

static struct hand measure_hand(struct points samples, bool *timed) {
    struct hand hand = {points_letter_size(samples), .mean_pressure = mean_pressure(samples)};
    double extent = fmax(box_diagonal(points_spine(samples)), hand.letter_size);
    hand.radius = fmin(extent / 230, hand.letter_size / 16);
    *timed = settle_times(samples, hand.letter_size);
    hand.mean_speed = mean_speed(samples);
    return hand;
}

/* Writing that is mostly white or translucent was meant so. */
static bool has_dark_ink(struct points samples, const struct recorded_pen *pen) {
    double dark = 0, all = 0;
    for (struct points stroke; points_take_stroke(&samples, &stroke); pen++) {
        all += points_length(stroke);
        dark += pen->is_white || pen->is_translucent ? 0 : points_length(stroke);
    }
    return dark > all / 8;
}

bool recording_draw(struct recording *recording, struct drawing *drawing, struct warnings *warnings,
                    struct error *err) {
    struct points rest = path_from(&recording->samples, 0);
    if (!path_check(&recording->samples, err))
        return false;
    if (!rest.count)
        return fail(err, ERR_NOTHING_TO_DRAW,
                    "there is nothing to draw: the strokes hold no point; if the pad also saved a "
                    "picture, send that as `scan`");
    if (has_wrong_unit(rest))
        drop_times(rest, warnings);
    struct point *weights = calloc(rest.count, sizeof *weights);
    bool ok = (weights && !recording->pens.failed) || fail_memory(err);
    struct hand hand = measure_hand(rest, &drawing->timed);
    const struct recorded_pen *pen = (const struct recorded_pen *)recording->pens.data;
    bool has_dark = ok && has_dark_ink(rest, pen);
    for (struct points stroke; ok && points_take_stroke(&rest, &stroke); pen++) {
        if (has_dark && pen->is_translucent && !pen->erases && pen->thickest > 3 * hand.radius) {
            warnings_add(warnings, "a highlighter's strokes would hide the writing, so they are "
                                   "left out");
            continue;
        }
        size_t first = drawing->path.count;
        set_radii(stroke, *pen, &hand, weights);
        smooth_stroke(stroke, hand.letter_size, hand.letter_size / 60, &drawing->path);
        drawing_add(drawing, (struct mark){MARK_LINE, path_since(&drawing->path, first),
                                           .erases = pen->erases || (has_dark && pen->is_white)});
        if (hand.mean_pressure == 0 && hand.mean_speed == 0 && pen->thickest == 0)
            ok = nib_shape(path_from(&drawing->path, first), hand.letter_size, 0.3, err);
    }
    free(weights);
    return ok;
}
