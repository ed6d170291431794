/* A job's layers: scenes that are drawn each by itself, and laid over a background in order. Only
 * what has changed since the last frame is drawn again, which changes no pixel. */
#pragma once

#include "renderer/draw/draw.h"
#include "renderer/output/frame.h"
#include "renderer/scene/scene.h"

enum { MOST_LAYERS = 64 };

struct layer {
    /* The caller fills these. */
    struct scene *scene; /* whose frames are the layer's own, and whose size is its box's */
    struct rect box;
    int first_frame;
    struct animated opacity;
    bool is_visible;
    bool is_still;    /* its scene is the same in all its frames */
    bool is_in_place; /* its scene reads `under`, and its pixels take the place of those */
    uint64_t inputs;  /* a bit for each earlier layer whose `picture` it reads */
    struct texture under, picture; /* of its size if they are read, else empty */

    bool changes; /* its pixels, or how they are laid on, may differ from frame to frame */
    struct layer_state {
        int frame; /* of its scene; -1 before it starts */
        float opacity;
    } state;
    bool is_stale;
    struct kept_frame kept;
};

/* Start from {0}. */
struct stack {
    struct layer *layers;
    int count;
    struct scene *background; /* which has the job's size and frames */

    struct rect area;     /* outside which a frame is the background's colour */
    struct rect changing; /* outside which all frames are alike */
    struct kept_frame ground, picture;
    bool is_drawn;
};

/* Once the caller's part is filled. */
void stack_build(struct stack *stack);

/* Releases the layers' scenes too. */
void stack_release(struct stack *stack);

/* The frame's pixels hold until the next is drawn. */
bool stack_draw(struct stack *stack, struct gpu *gpu, int index, struct frame *frame,
                struct warnings *warnings, struct error *err);
