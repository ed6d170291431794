/* What MP4 and WebM share: when pictures are shown, and the compressed ones that wait for the end.
 * Both files open with what only the last picture settles, so that they can be sought in at once.
 */
#pragma once

#include "renderer/output/yuv.h"

/* The job's frames, and then the last again for as long as `hold` lasts: many players and editors
 * end a video when its last picture begins. */
int video_picture_count(const struct output_plan *plan);

/* When a picture begins; for the count of pictures, when the video ends. */
int64_t video_ticks(const struct output_plan *plan, int picture, int ticks_per_second);

/* The picture before which the encoder's present step stops. */
int video_step_end(const struct encoder *encoder);

bool video_is_key(const struct output_plan *plan, int picture);

bool video_check(const struct output_plan *plan, const struct limits *limits, struct error *err);

/* Compressed pictures, in order. Start from {0}. */
struct track {
    struct buffer data, ends;
};

/* Makes a picture of all that was appended to `data` since the last. */
bool track_end_picture(struct track *track, struct error *err);
int track_count(const struct track *track);
struct bytes track_picture(const struct track *track, int picture);
void track_release(struct track *track);
