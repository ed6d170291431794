/* What each format gives to output.c. Nothing outside this folder includes it. */
#pragma once

#include "renderer/output/frame.h"
#include "renderer/output/png_writer.h"
#include "renderer/output/timeline.h"

struct packer {
    struct png_writer png;
    struct buffer rows;
};

struct encoder {
    struct output_plan plan;
    struct timeline timeline; /* of an animation */
    int step;                 /* of the piece being added */
    struct kept_frame latest; /* see patch.h */
    void *state;              /* the format's own, zeroed at the start */
};

struct format {
    const char *mime_type, *extension;
    bool takes_range;
    struct clock_rules clock; /* of an animation; else zero */
    int sample_count;         /* of evenly spaced frames that it wants to see before the rest */

    /* Optional: refuses what this format in particular cannot hold. */
    bool (*check)(const struct output_plan *plan, const struct limits *limits, struct error *err);

    /* These two need not check their buffer for failure: the caller does. */
    bool (*pack)(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                 struct buffer *piece, struct error *err);
    bool (*add)(struct encoder *encoder, struct bytes piece, struct buffer *out, struct error *err);

    /* If `add` compresses: about the bytes that it holds for a pixel of its picture. Else 0. */
    int encoder_bytes;

    /* Optional, for a format with state. */
    size_t state_size;
    void (*release)(void *state);
};

extern const struct format format_png, format_zip, format_apng, format_gif, format_webp,
    format_sheet, format_raw, format_jpeg, format_mp4, format_webm;

/* How many steps come before the first frame that is shown. */
int output_sample_count(const struct output_plan *plan);

/* Refuses a picture that is too large, calling it `what` and ending the message with `cure`. */
bool output_check_size(int64_t width, int64_t height, const struct limits *limits, const char *what,
                       const char *cure, struct error *err);

/* The `check` of a format that holds one frame. */
bool output_check_one_frame(const struct output_plan *plan, const struct limits *limits,
                            struct error *err);

/* For a format that is always lossy. Under 90, H.264 loses bits of thin strokes. */
static inline int output_quality(const struct output_plan *plan) {
    return plan->quality ? plan->quality : 90;
}

static inline bool encoder_at_last_step(const struct encoder *encoder) {
    return encoder->step == output_step_count(&encoder->plan) - 1;
}

#define fail_piece(err) fail(err, ERR_INTERNAL, "a worker sent a damaged frame; try again")
#define fail_at(field, err, ...)                                                                   \
    (error_set(err, __VA_ARGS__), error_locate(err, field), error_result())
