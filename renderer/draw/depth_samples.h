/* A depth buffer with MSAA's four samples, drawn by our own code: several times as fast as
 * llvmpipe's, and exact enough to tell which triangles cannot be seen. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/image/image.h"

struct depth_samples {
    struct rect box;
    float *depths; /* by row, pixel and sample */
};

/* The driver snaps corners to this many places a pixel, and so must the caller. */
enum { DEPTH_SAMPLES_SNAP = 256 };

/* In pixels, with depth from 1 (near) to 0 (far). */
struct screen_point {
    float x, y, depth;
};

struct screen_triangle {
    struct screen_point corners[3];
    struct rect box; /* the pixels that it may touch */
    float area;      /* doubled, and negative if it turns anticlockwise; 0 if too thin to tell */
};

/* Farther from the origin than this many pixels, a corner is too coarse. */
enum { DEPTH_SAMPLES_REACH = 4096 };

/* Empty, in `memory`. False when out of memory. */
bool depth_samples_begin(struct depth_samples *samples, struct rect box, struct buffer *memory);

/* Sets the box and the area from the corners. The box is cut to that of the samples. */
void depth_samples_measure(const struct depth_samples *samples, struct screen_triangle *triangle);

/* These two are for a triangle with an area. Both err towards showing. */
void depth_samples_draw(struct depth_samples *samples, const struct screen_triangle *triangle);
bool depth_samples_show(const struct depth_samples *samples,
                        const struct screen_triangle *triangle);
