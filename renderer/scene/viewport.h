/* All that one picture shows at one moment: a background, a 3D world, and 2D items over that. */
#pragma once

#include "renderer/scene/canvas_list.h"
#include "renderer/scene/quality.h"
#include "renderer/scene/world.h"

/* Where a frame stands: `u` places animated values, and `time` is TIME. */
struct moment {
    double u, time;
};

enum backdrop_fit { FIT_STRETCH, FIT_COVER, FIT_CONTAIN };

/* Start from {0}. */
struct viewport {
    int width, height;
    bool antialias;
    struct color background;
    struct texture *backdrop; /* over the background; or NULL */
    bool has_world;
    enum backdrop_fit fit;
    struct quality quality;
    struct world world;
    struct canvas_list canvas;

    /* The viewports that this one's textures show. Each is drawn first, into its `output`. */
    struct viewport *inputs, *next_input;
    struct texture *output;
    bool shares_world; /* with the job's viewport, so that the job's light reaches it too */

    struct gpu_copy gpu; /* what drawing keeps from frame to frame */
};

/* Leaves its inputs and its output to their owners. */
void viewport_release(struct viewport *viewport);

bool viewport_is_opaque(const struct viewport *viewport);

static inline double viewport_aspect(const struct viewport *viewport) {
    return (double)viewport->width / viewport->height;
}
