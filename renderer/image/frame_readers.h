/* What frames.c and the reader of each animated format share. */
#pragma once

#include "renderer/image/decoders.h"
#include "renderer/image/texture.h"

struct frames {
    struct decoding decoding; /* its image is the canvas, which the reader creates, of 8 bits */
    struct texture *first, *last;
    int count, most;
    bool is_cut_short;
};

/* What becomes of a patch's place before the next is drawn. */
enum disposal { DISPOSAL_KEEP, DISPOSAL_CLEAR, DISPOSAL_RESTORE };

struct frame_patch {
    struct image image; /* of 8 bits */
    int x, y;
    bool blends;
    enum disposal disposal;
    double seconds;
};

/* Draws a patch on the canvas, and adds that as a frame. It gives false with no error, but with
 * `is_cut_short` set, once there are enough. */
bool frames_add(struct frames *frames, const struct frame_patch *patch);

bool frames_read_gif(struct frames *frames);
bool frames_read_apng(struct frames *frames);
bool frames_read_webp(struct frames *frames);

bool frames_is_apng(struct bytes file);
