/* Frames to files, in two halves. Any worker packs a frame into a piece, with no memory of other
 * frames. One encoder takes the pieces in order and gives the file as a stream. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/color.h"
#include "renderer/base/limits.h"
#include "renderer/image/image.h"

enum output_format {
    OUTPUT_PNG,
    OUTPUT_ZIP,
    OUTPUT_APNG,
    OUTPUT_GIF,
    OUTPUT_WEBP,
    OUTPUT_SHEET,
    OUTPUT_RAW,
    OUTPUT_JPEG,
    OUTPUT_MP4,
    OUTPUT_WEBM,
    OUTPUT_FORMAT_COUNT
};

/* In the enum's order, then NULL. */
extern const char *const output_format_names[];
const char *output_mime_type(enum output_format format);
const char *output_extension(enum output_format format);

enum { OUTPUT_MOST_PLAYS = 65535 };

/* Plain data, safe to copy between processes. */
struct output_plan {
    enum output_format format;
    int width, height;
    int frame_count; /* of the whole job */
    int first, last; /* the frames that are wanted */
    double fps;
    bool small;  /* spend time on compression */
    int columns; /* 0 for the default */
    int plays;   /* in all; 0 for ever */
    double hold; /* extra seconds on the last frame */
    bool poster;
    struct color matte;
    struct rect changing; /* outside which all frames are alike; empty if that is not known */
    int quality;          /* from 1 to 100, or 0 for the format's own */
    bool dither;
};

/* Refuses what the format cannot hold or the limits forbid, with the job's field in `err`.
 * Safe on any bytes, so it also vets a plan from a worker. All else here needs a checked plan. */
bool output_check(const struct output_plan *plan, const struct limits *limits, struct error *err);

void output_sheet_grid(const struct output_plan *plan, int *columns, int *rows);

/* The frames to draw, in order. A format may ask for one twice: a poster, or a palette's sample. */
int output_step_count(const struct output_plan *plan);
int output_step_frame(const struct output_plan *plan, int step);

/* A drawn frame. Only the pixels of `box` are stored; all others are `ground`. */
struct frame {
    int width, height;
    struct rect box;       /* may be empty */
    const uint8_t *pixels; /* RGBA with straight alpha: box.height rows of box.width */
    uint8_t ground[4];
    int step; /* of the plan */
    double time;
    bool has_pen;
    float pen[2];
    /* If all the job's frames look alike: their PNG file, or room to keep it. Else NULL. */
    struct buffer *shared_png;
};

/* Scratch memory that one thread keeps from frame to frame. It never changes the bytes made. */
struct packer;
struct packer *packer_create(struct error *err);
void packer_destroy(struct packer *packer);

/* Appends the frame's piece to `piece`. */
bool packer_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                 struct buffer *piece, struct error *err);

/* No piece of this plan is larger. */
size_t output_piece_limit(const struct output_plan *plan);

/* Whether its encoder compresses, and so belongs in a worker. Any other only joins the pieces. */
bool output_compresses(const struct output_plan *plan);

/* About the most memory that its encoder holds. */
size_t output_encoder_size(const struct output_plan *plan);

/* What an encoder that only joins makes of even the smallest piece: a raw frame; else 0. */
size_t output_expanded_size(const struct output_plan *plan);

/* One thread at a time. Pieces come from workers, so they are checked like any input. */
struct encoder;
struct encoder *encoder_create(const struct output_plan *plan, struct error *err);
void encoder_destroy(struct encoder *encoder);

/* Takes the next step's piece, and appends to `out` whatever can be sent, which may be nothing.
 * The last step's piece completes the file. */
bool encoder_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                 struct error *err);
