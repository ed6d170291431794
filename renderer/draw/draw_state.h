/* What the steps that draw one viewport share. */
#pragma once

#include "renderer/draw/builtins.h"
#include "renderer/draw/readback.h"
#include "renderer/draw/samplers.h"
#include "renderer/draw/targets.h"
#include "renderer/scene/viewport.h"

struct gpu {
    struct targets targets;
    struct samplers samplers;
    struct filter *filters;
    struct program plain_depth;
    struct buffer pixels, depths;
};

/* What one viewport keeps from frame to frame. */
struct viewport_memory {
    bool has_drawn;
    struct target background;        /* with its picture, from the second frame on */
    bool is_premultiplied;           /* of that */
    struct target background_screen; /* the screen texture, while only the background is drawn */
    struct texture radiance;         /* of the sky, */
    struct buffer radiance_inputs;   /* and all that it was made from */
};

struct draw_state {
    struct gpu *gpu;
    struct viewport *viewport;
    struct viewport_memory *memory;
    struct moment moment;
    struct warnings *warnings;
    struct error *err;

    struct arena arena; /* lasts as long as this */
    struct builtins builtins;
    struct pipeline *watched;
    /* What programs may read of the scene; 0 until it is made. */
    GLuint screen, depth, normals, shadows, radiance;

    /* The picture so far. Outside `box` it is the viewport's background colour. */
    const struct target *target;
    struct rect box;
    enum finish finish;
};

static inline struct rect draw_whole(const struct draw_state *state) {
    return (struct rect){0, 0, state->viewport->width, state->viewport->height};
}

static inline const struct target *draw_acquire(struct draw_state *state,
                                                struct target_shape shape) {
    return targets_acquire(&state->gpu->targets, shape, state->err);
}

static inline void draw_release(struct draw_state *state, const struct target *target) {
    targets_release(&state->gpu->targets, target);
}
