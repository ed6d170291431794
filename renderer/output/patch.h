/* The piece of every format whose encoder needs pixels: a frame's least box, its ground, and the
 * box's pixels. It ends in RGBA from the ground on, which a packer may go on to change in place.
 * Where the plan says what is changing, the pieces after the first hold only that. */
#pragma once

#include "renderer/output/format.h"
#include "renderer/output/frame.h"

enum { PATCH_PIXELS_AT = sizeof(struct rect) };

bool patch_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                struct buffer *piece, struct error *err);

struct patch {
    struct frame frame; /* borrows the piece */
    struct rect area;   /* of that which counts; the rest is as in the frame before */
};

/* Checks a piece. */
bool patch_unpack(const struct encoder *encoder, struct bytes piece, struct patch *patch,
                  struct error *err);

/* Where it differs from the encoder's latest frame; all of it, if there is none. */
struct rect patch_changes(const struct encoder *encoder, const struct patch *patch);

/* Brings the encoder's latest frame up to it. */
bool patch_apply(struct encoder *encoder, const struct patch *patch, struct error *err);

/* What an animation stores for `changes`. A frame that changes nothing still has its time. */
static inline struct rect patch_area_to_store(struct rect changes) {
    return rect_area(changes) ? changes : (struct rect){0, 0, 1, 1};
}
