/* The piece of every format whose encoder needs pixels: a frame's least box, its ground, and the
 * box's pixels. It ends in RGBA from the ground on, which a packer may go on to change in place.
 * Where the plan says what is changing, the pieces after the first hold only that. */
#pragma once

#include "renderer/output/format.h"
#include "renderer/output/frame.h"

enum { PATCH_PIXELS_AT = sizeof(struct rect) };

bool patch_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                struct buffer *piece, struct error *err);

/* Checks a piece. The frame borrows it, or the encoder. */
bool patch_unpack(struct encoder *encoder, struct bytes piece, struct frame *frame,
                  struct error *err);
