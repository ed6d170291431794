#include "renderer/output/format.h"

#include <stdlib.h>

const char *const output_format_names[] = {"png", "zip",  "apng", "gif",  "webp", "sheet",
                                           "raw", "jpeg", "mp4",  "webm", NULL};

static const struct format *const formats[OUTPUT_FORMAT_COUNT] = {
    [OUTPUT_PNG] = &format_png,   [OUTPUT_ZIP] = &format_zip,   [OUTPUT_APNG] = &format_apng,
    [OUTPUT_GIF] = &format_gif,   [OUTPUT_WEBP] = &format_webp, [OUTPUT_SHEET] = &format_sheet,
    [OUTPUT_RAW] = &format_raw,   [OUTPUT_JPEG] = &format_jpeg, [OUTPUT_MP4] = &format_mp4,
    [OUTPUT_WEBM] = &format_webm,
};

const char *output_mime_type(enum output_format format) {
    return formats[format]->mime_type;
}

const char *output_extension(enum output_format format) {
    return formats[format]->extension;
}

static bool is_animation(const struct output_plan *plan) {
    return formats[plan->format]->clock.ticks_per_second > 0;
}

static struct timeline timeline_of_plan(const struct output_plan *plan) {
    return timeline_make(plan, formats[plan->format]->clock);
}

static bool is_bool(const bool *flag) {
    return *(const unsigned char *)flag <= 1;
}

/* What no job could have asked for, since the reader of jobs refuses it first. */
static bool is_sound(const struct output_plan *plan) {
    return (unsigned)plan->format < OUTPUT_FORMAT_COUNT && plan->width > 0 && plan->height > 0 &&
           plan->frame_count > 0 && isfinite(plan->fps) && plan->fps > 0 && plan->columns >= 0 &&
           plan->plays >= 0 && isfinite(plan->hold) && plan->hold >= 0 && is_bool(&plan->small) &&
           is_bool(&plan->poster) && plan->quality >= 0 && plan->quality <= 100 &&
           is_bool(&plan->dither) && rect_is_within(plan->changing, plan->width, plan->height);
}

bool output_check_size(int64_t width, int64_t height, const struct limits *limits, const char *what,
                       const char *cure, struct error *err) {
    int64_t side = limits->frame_side, pixels = limits->frame_pixels;
    if (width <= side && height <= side && width * height <= pixels)
        return true;
    return fail(
        err, ERR_LIMIT,
        "the %s would be %lldx%lld, and this server allows %lld pixels a side and %lld in all; %s",
        what, (long long)width, (long long)height, (long long)side, (long long)pixels, cure);
}

bool output_check_one_frame(const struct output_plan *plan, const struct limits *limits,
                            struct error *err) {
    (void)limits;
    return plan->first == plan->last ||
           fail_at("format", err, ERR_BAD_VALUE,
                   "%s holds one frame and this job has %d; ask for zip, apng, gif, webp, mp4, "
                   "webm, sheet or raw, or pick one frame with range",
                   output_format_names[plan->format], plan->last - plan->first + 1);
}

static bool check_frames(const struct output_plan *plan, const struct limits *limits,
                         struct error *err) {
    if (!output_check_size(plan->width, plan->height, limits, "frame", "lower width or height",
                           err)) {
        error_locate(err, plan->width >= plan->height ? "width" : "height");
        return false;
    }
    if (plan->frame_count > limits->frames)
        return fail_at("frames", err, ERR_LIMIT, "the job has %d frames; this server allows %lld",
                       plan->frame_count, (long long)limits->frames);
    return true;
}

static bool check_range(const struct output_plan *plan, struct error *err) {
    if (plan->first < 0 || plan->first > plan->last || plan->last >= plan->frame_count)
        return fail_at("range", err, ERR_BAD_VALUE,
                       "range is [%d, %d]; give a first and a last frame, in order, from 0 to %d",
                       plan->first, plan->last, plan->frame_count - 1);
    bool whole = plan->first == 0 && plan->last == plan->frame_count - 1;
    if (!whole && !formats[plan->format]->takes_range)
        return fail_at("range", err, ERR_BAD_VALUE,
                       "%s needs every frame; leave range out, or ask for png, zip or raw",
                       output_format_names[plan->format]);
    return true;
}

bool output_check(const struct output_plan *plan, const struct limits *limits, struct error *err) {
    if (!is_sound(plan))
        return fail(err, ERR_BAD_VALUE,
                    "the format, size, frame rate or output options are out of range");
    const struct format *format = formats[plan->format];
    return check_frames(plan, limits, err) && check_range(plan, err) &&
           (!is_animation(plan) || timeline_check(plan, err)) &&
           (!format->check || format->check(plan, limits, err));
}

int output_sample_count(const struct output_plan *plan) {
    return LESSER(formats[plan->format]->sample_count, plan->frame_count);
}

int output_step_count(const struct output_plan *plan) {
    if (!is_animation(plan))
        return plan->last - plan->first + 1;
    return output_sample_count(plan) + timeline_of_plan(plan).count;
}

int output_step_frame(const struct output_plan *plan, int step) {
    if (!is_animation(plan))
        return plan->first + step;
    int samples = output_sample_count(plan);
    if (step < samples)
        return timeline_spread(step, samples, plan->frame_count);
    struct timeline timeline = timeline_of_plan(plan);
    return timeline_frame(&timeline, step - samples);
}

size_t output_piece_limit(const struct output_plan *plan) {
    /* Deflate adds well under a sixteenth to what it cannot shrink, and JPEG under two fifths.
     * That and video pad the sides. */
    size_t padded = ((size_t)plan->width + 16) * ((size_t)plan->height + 16) * 4;
    return padded + (plan->format == OUTPUT_JPEG ? padded * 2 / 5 : padded / 16) + 4096;
}

bool output_compresses(const struct output_plan *plan) {
    return formats[plan->format]->encoder_bytes > 0;
}

size_t output_encoder_size(const struct output_plan *plan) {
    int columns = 1, rows = 1;
    if (plan->format == OUTPUT_SHEET)
        output_sheet_grid(plan, &columns, &rows);
    size_t pixels = (size_t)plan->width * columns * plan->height * rows;
    size_t latest = plan->format == OUTPUT_SHEET ? (size_t)plan->width * plan->height * 4 : 0;
    return pixels * formats[plan->format]->encoder_bytes + latest;
}

size_t output_expanded_size(const struct output_plan *plan) {
    return plan->format == OUTPUT_RAW ? (size_t)plan->width * plan->height * 4 : 0;
}

struct packer *packer_create(struct error *err) {
    struct packer *packer = calloc(1, sizeof *packer);
    if (!packer)
        (void)fail_memory(err);
    return packer;
}

void packer_destroy(struct packer *packer) {
    if (!packer)
        return;
    png_writer_release(&packer->png);
    buffer_release(&packer->rows);
    free(packer);
}

bool packer_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                 struct buffer *piece, struct error *err) {
    return formats[plan->format]->pack(packer, plan, frame, piece, err) &&
           (!piece->failed || fail_memory(err));
}

struct encoder *encoder_create(const struct output_plan *plan, struct error *err) {
    struct encoder *encoder = calloc(1, sizeof *encoder);
    void *state = calloc(1, GREATER(formats[plan->format]->state_size, 1));
    if (!encoder || !state) {
        free(encoder);
        free(state);
        (void)fail_memory(err);
        return NULL;
    }
    *encoder = (struct encoder){.plan = *plan, .state = state};
    if (is_animation(plan))
        encoder->timeline = timeline_of_plan(plan);
    return encoder;
}

void encoder_destroy(struct encoder *encoder) {
    if (!encoder)
        return;
    const struct format *format = formats[encoder->plan.format];
    if (format->release)
        format->release(encoder->state);
    buffer_release(&encoder->latest.memory);
    free(encoder->state);
    free(encoder);
}

bool encoder_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                 struct error *err) {
    if (encoder->step >= output_step_count(&encoder->plan) ||
        piece.size > output_piece_limit(&encoder->plan))
        return fail_piece(err);
    if (!formats[encoder->plan.format]->add(encoder, piece, out, err))
        return false;
    encoder->step++;
    return !out->failed || fail_memory(err);
}
