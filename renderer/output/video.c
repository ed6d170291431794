#include "renderer/output/video.h"

enum {
    MOST_REPEATS = 300, /* a longer hold has its pictures farther apart */
    KEY_SECONDS = 5,
    MOST_SECONDS = 12 * 3600, /* an MP4 counts 90,000ths in 32 bits */
    MOST_MACROBLOCKS = 36864, /* H.264's level 5.2, and about the most that phones play */
    MOST_SIDE = 4096,
    MOST_BYTES = 1 << 30,
};

static int repeat_count(const struct output_plan *plan) {
    return (int)fmin(round(plan->hold * plan->fps), MOST_REPEATS);
}

int video_picture_count(const struct output_plan *plan) {
    return plan->frame_count + repeat_count(plan);
}

int64_t video_ticks(const struct output_plan *plan, int picture, int ticks_per_second) {
    int repeats = GREATER(picture - plan->frame_count, 0);
    double frames_a_repeat = fmax(1, round(plan->hold * plan->fps) / MOST_REPEATS);
    return llround((picture - repeats + repeats * frames_a_repeat) / plan->fps * ticks_per_second);
}

int video_step_end(const struct encoder *encoder) {
    return encoder_at_last_step(encoder) ? video_picture_count(&encoder->plan) : encoder->step + 1;
}

bool video_is_key(const struct output_plan *plan, int picture) {
    return picture < plan->frame_count &&
           picture % (int)ceil(KEY_SECONDS * fmin(plan->fps, 1000)) == 0;
}

bool video_check(const struct output_plan *plan, const struct limits *limits, struct error *err) {
    (void)limits;
    const char *format = output_format_names[plan->format];
    if (GREATER(plan->width, plan->height) > MOST_SIDE ||
        (plan->width + 15) / 16 * ((plan->height + 15) / 16) > MOST_MACROBLOCKS)
        return fail_at("format", err, ERR_LIMIT,
                       "%s allows %d pixels a side and the area of 4096x2304, and the frame is "
                       "%dx%d; make it smaller, or pipe raw into ffmpeg",
                       format, MOST_SIDE, plan->width, plan->height);
    double seconds = plan->frame_count / plan->fps + plan->hold;
    return seconds <= MOST_SECONDS ||
           fail_at("fps", err, ERR_LIMIT, "the video would last %g s, and %s allows %d; raise fps",
                   seconds, format, MOST_SECONDS);
}

bool track_end_picture(struct track *track, struct error *err) {
    if (track->data.size > MOST_BYTES)
        return fail_at("format", err, ERR_LIMIT,
                       "the video is over 1 GiB; lower output.quality, or ask for fewer frames");
    return (!track->data.failed &&
            buffer_append(&track->ends, &track->data.size, sizeof track->data.size)) ||
           fail_memory(err);
}

int track_count(const struct track *track) {
    return (int)(track->ends.size / sizeof(size_t));
}

struct bytes track_picture(const struct track *track, int picture) {
    const size_t *ends = (const size_t *)track->ends.data;
    size_t start = picture ? ends[picture - 1] : 0;
    return (struct bytes){track->data.data + start, ends[picture] - start};
}

void track_release(struct track *track) {
    buffer_release(&track->data);
    buffer_release(&track->ends);
}
