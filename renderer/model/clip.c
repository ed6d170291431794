#include "renderer/model/clip.h"

#include <string.h>
#include <strings.h>

/* The importer samples tracks at this rate, and the player goes straight from sample to sample. */
#define BAKE_FPS 30.0

/* Times this near are the same to the player. */
#define SAME_TIME 1e-5

/* The numbers of a track that are asked for. */
struct part {
    const struct track *track;
    int first, count;
};

static bool is_at_an_end(const char *name, const char *word) {
    size_t length = strlen(name), size = strlen(word);
    return length >= size &&
           (strncasecmp(name, word, size) == 0 || strcasecmp(name + length - size, word) == 0);
}

void clip_complete(struct clip *clip) {
    clip->loops = is_at_an_end(clip->name, "loop") || is_at_an_end(clip->name, "cycle");
    for (int i = 0; i < clip->track_count; i++)
        clip->seconds = fmax(clip->seconds, clip->tracks[i].times[clip->tracks[i].key_count - 1]);
}

double clip_time(const struct clip *clip, double seconds) {
    if (!clip->loops || clip->seconds == 0)
        return CLAMPED(seconds, 0, clip->seconds);
    return seconds - floor(seconds / clip->seconds) * clip->seconds;
}

/* The last that is not later, or else the first. */
static int key_at(const struct track *track, double time) {
    int low = 0;
    for (int high = track->key_count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        *(track->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* `slope` is -1 for a cubic key's way in, 1 for its way out, and 0 for its value. */
static void load(struct part part, int key, int slope, double *value) {
    const struct track *track = part.track;
    size_t row = (size_t)(track->interpolation == TRACK_CUBIC ? 3 * key + 1 + slope : key);
    for (int i = 0; i < part.count; i++)
        value[i] = track->values[row * (size_t)track->width + (size_t)(part.first + i)];
}

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Moves `value` a share of the way to `to`: a rotation along the shorter arc. */
static void blend(struct part part, double *value, const double *to, double share) {
    double own = 1 - share;
    if (part.track->path == PATH_ROTATION) {
        double cosine = dot(value, to) / sqrt(dot(value, value) * dot(to, to));
        if (fabs(cosine) < 1 - 1e-6) {
            double angle = acos(fabs(cosine));
            own = sin(own * angle) / sin(angle);
            share = sin(share * angle) / sin(angle);
        }
        share = cosine < 0 ? -share : share;
    }
    for (int i = 0; i < part.count; i++)
        value[i] = value[i] * own + to[i] * share;
}

static void blend_cubic(struct part part, int key, double *value, const double *to, double share) {
    double out[4] = {0}, in[4] = {0}, rest = 1 - share;
    double span = part.track->times[key + 1] - part.track->times[key];
    load(part, key, 1, out);
    load(part, key + 1, -1, in);
    for (int i = 0; i < part.count; i++)
        value[i] += (to[i] - value[i]) * share * share * (3 - 2 * share) +
                    span * share * rest * (out[i] * rest - in[i] * share);
}

static void sample_keys(struct part part, double time, double *value) {
    const struct track *track = part.track;
    int key = key_at(track, time);
    load(part, key, 0, value);
    if (track->interpolation == TRACK_STEP || key == track->key_count - 1 ||
        time <= track->times[key])
        return;
    double to[4] = {0};
    double share = (time - track->times[key]) / (track->times[key + 1] - track->times[key]);
    load(part, key + 1, 0, to);
    /* Godot takes no notice of a rotation's slopes. */
    if (track->interpolation == TRACK_CUBIC && track->path != PATH_ROTATION)
        blend_cubic(part, key, value, to, share);
    else
        blend(part, value, to, share);
}

void clip_sample(const struct clip *clip, const struct track *track, double time, int first,
                 int count, double *value) {
    struct part part = {track, first, count};
    bool is_baked = track->path != PATH_WEIGHTS || track->interpolation == TRACK_CUBIC;
    if (!is_baked || time + SAME_TIME >= clip->seconds) {
        sample_keys(part, time + (track->interpolation == TRACK_STEP ? SAME_TIME : 0), value);
        return;
    }
    double frame = floor((time + SAME_TIME) * BAKE_FPS), later[4] = {0};
    double from = frame / BAKE_FPS, to = fmin((frame + 1) / BAKE_FPS, clip->seconds);
    sample_keys(part, from, value);
    if (track->interpolation != TRACK_STEP && time > from) {
        sample_keys(part, to, later);
        blend(part, value, later, (time - from) / (to - from));
    }
}
