/* Pen data from a signing pad or a drawing app. */
#pragma once

#include "renderer/ink/drawing.h"

/* What the recorder says of a stroke's pen. Radii are 0 where it says nothing. */
struct recorded_pen {
    double thinnest, thickest, dot;
    bool erases;
    bool is_white, is_translucent; /* beside darker ink: an eraser, and a highlighter */
};

/* Start from {0}. */
struct recording {
    struct path samples; /* each with its pressure as `radius`, and 0 for what was not recorded */
    struct buffer pens;  /* one for each stroke */
};

/* Makes a stroke of the samples from `first` on, if there are any. */
void recording_end_stroke(struct recording *recording, size_t first, struct recorded_pen pen);

/* Adds the strokes to a drawing: smoothed, with long pauses shortened, and with a width that
 * follows pressure, or else speed. The samples are used up. */
bool recording_draw(struct recording *recording, struct drawing *drawing, struct warnings *warnings,
                    struct error *err);

void recording_release(struct recording *recording);
