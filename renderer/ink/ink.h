/* Handwriting to a timing texture. The readers are recording.h, svg.h, text.h and scan.h. */
#pragma once

#include "renderer/base/limits.h"
#include "renderer/image/texture.h"
#include "renderer/ink/drawing.h"
#include "renderer/ink/pace.h"

/* The texture's size, and where the drawing goes in it. */
struct framing {
    struct rect area;
    struct affine map;
};

/* Lengths are in texels. */
struct ink_options {
    int width, height; /* 0: from the other and the ink's aspect */
    double pen_width;  /* on average; 0 keeps the handwriting's own */
    double padding;    /* negative: in proportion to the ink */
    enum pace pace;    /* unset: recorded if the drawing is timed, else natural */
    bool reverse;
    const struct limits *limits;
    struct warnings *warnings;
};

static inline struct ink_options ink_defaults(const struct limits *limits,
                                              struct warnings *warnings) {
    return (struct ink_options){
        .padding = -1, .pace = PACE_UNSET, .limits = limits, .warnings = warnings};
}

/* Moves the drawing's points to where they are drawn. Release `texture` after a failure too. */
bool ink_render(struct drawing *drawing, const struct ink_options *options, struct texture *texture,
                struct error *err);

/* Only where the ink would be. Release `coverage` after a failure too. */
bool ink_cover(const struct drawing *drawing, struct framing framing, struct mask *coverage,
               struct error *err);
