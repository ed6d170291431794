/* From a drawn target to a frame's pixels, with straight alpha. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/output/output.h"

/* What makes a target's pixels straight. */
enum finish {
    FINISH_NONE,
    FINISH_OPAQUE,      /* alpha is full, whatever was written */
    FINISH_CLEAR_BLACK, /* they are straight, with any colour where alpha is 0 */
    FINISH_UNPREMULTIPLY
};

/* Reads the frame's box from the bound 8-bit target, into `memory`. */
bool readback_frame(struct buffer *memory, enum finish finish, struct frame *frame,
                    struct error *err);
