#include "renderer/draw/depth_samples.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 4, STEP = 2, NARROW = 24 };

/* The samples of STEP pixels, side by side. */
typedef float lanes __attribute__((vector_size(SAMPLES * STEP * 4), aligned(4)));
typedef int32_t lane_bits __attribute__((vector_size(SAMPLES * STEP * 4), aligned(4)));

/* The standard pattern, which llvmpipe has. */
static const lanes sample_x = {0.375F, 0.875F, 0.125F, 0.625F, 1.375F, 1.875F, 1.125F, 1.625F};
static const lanes sample_y = {0.125F, 0.375F, 0.625F, 0.875F, 0.125F, 0.375F, 0.625F, 0.875F};

/* How far the driver's results may be from ours, as when it snaps a corner the other way. */
static const float PLACE_ERROR = 1.0F / 128, DEPTH_ERROR = 1e-6F;
/* A sample right on an edge is not taken to be covered. */
static const float TIE = 1.0F / (1 << 17);

/* A value that changes steadily from the corner of a triangle's box. */
struct plane {
    float across, down, start;
};

/* Three that are positive inside the edges, and the depth. */
enum { DEPTH = 3, PLANES };

static size_t row_size(struct rect box) {
    return (size_t)(box.width + STEP) * SAMPLES;
}

bool depth_samples_begin(struct depth_samples *samples, struct rect box, struct buffer *memory) {
    size_t size = row_size(box) * (size_t)box.height * sizeof(float);
    buffer_clear(memory);
    *samples = (struct depth_samples){box, (float *)buffer_reserve(memory, size)};
    return samples->depths && memset(samples->depths, 0, size);
}

/* No sample lies within an eighth of a pixel's border. */
static inline void find_span(float low, float high, int first, int count, int *start, int *length) {
    const float shift = DEPTH_SAMPLES_REACH + 1, inset = 0.125F - 2 * PLACE_ERROR;
    *start = GREATER((int)(low + inset + shift) - (int)shift, first);
    *length = LESSER((int)(high - inset + shift) - (int)shift + 1, first + count) - *start;
}

void depth_samples_measure(const struct depth_samples *samples, struct screen_triangle *triangle) {
    struct screen_point a = triangle->corners[0], b = triangle->corners[1],
                        c = triangle->corners[2];
    float left = LESSER(a.x, LESSER(b.x, c.x)), right = GREATER(a.x, GREATER(b.x, c.x));
    float top = LESSER(a.y, LESSER(b.y, c.y)), bottom = GREATER(a.y, GREATER(b.y, c.y));
    struct rect box;
    find_span(left, right, samples->box.x, samples->box.width, &box.x, &box.width);
    find_span(top, bottom, samples->box.y, samples->box.height, &box.y, &box.height);
    triangle->box = box.width > 0 && box.height > 0 ? box : (struct rect){0};
    float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    triangle->area = fabsf(area) > PLACE_ERROR * (right - left + bottom - top) ? area : 0;
}

/* The edges are moved out by `widening`, and the depth comes nearer by `lean` times its error. */
static inline void find_planes(const struct screen_triangle *triangle, float widening, float lean,
                               struct plane planes[PLANES]) {
    const struct screen_point *corners = triangle->corners;
    float left = (float)triangle->box.x, top = (float)triangle->box.y, scale = 1 / triangle->area;
    struct plane depth = {0};
    for (int i = 0; i < 3; i++) {
        struct screen_point from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        float across = (from.y - to.y) * scale, down = (to.x - from.x) * scale;
        planes[i] = (struct plane){across, down,
                                   across * (left - from.x) + down * (top - from.y) +
                                       widening * (fabsf(across) + fabsf(down))};
        depth.across += across * (corners[i].depth - corners[0].depth);
        depth.down += down * (corners[i].depth - corners[0].depth);
    }
    float error = DEPTH_ERROR + PLACE_ERROR * (fabsf(depth.across) + fabsf(depth.down));
    depth.start = corners[0].depth + depth.across * (left - corners[0].x) +
                  depth.down * (top - corners[0].y) + lean * error;
    planes[DEPTH] = depth;
}

/* Narrows the columns from `*left` up to `*end` to those that the triangle may touch in a row. A
 * long thin one would otherwise cost all of its box. */
static inline void narrow_row(const struct plane *edges, int y, int *left, int *end) {
    float low = (float)*left, high = (float)*end;
    for (int i = 0; i < 3; i++) {
        float most = edges[i].start + edges[i].down * (float)(y + (edges[i].down > 0));
        if (edges[i].across > 0)
            low = GREATER(low, -most / edges[i].across);
        else if (edges[i].across < 0)
            high = LESSER(high, -most / edges[i].across + 1);
    }
    *left = (int)LESSER(low, (float)*end);
    *end = (int)GREATER(high, 0);
}

/* Whether it is the nearest at any sample; or else, it is drawn. Depths are compared as integers,
 * where a set sign bit makes a sample lose. */
static inline __attribute__((always_inline)) bool
scan(const struct depth_samples *samples, const struct screen_triangle *triangle, bool draws) {
    struct plane planes[PLANES];
    find_planes(triangle, draws ? -TIE : PLACE_ERROR, draws ? -1 : 1, planes);
    lanes first[PLANES];
    for (int i = 0; i < PLANES; i++)
        first[i] = planes[i].start + planes[i].across * sample_x + planes[i].down * sample_y;
    struct rect box = triangle->box;
    size_t stride = row_size(samples->box);
    float *row = samples->depths + (size_t)(box.y - samples->box.y) * stride +
                 (size_t)(box.x - samples->box.x) * SAMPLES;
    for (int y = 0; y < box.height; y++, row += stride) {
        lanes start[PLANES];
        for (int i = 0; i < PLANES; i++)
            start[i] = first[i] + planes[i].down * (float)y;
        int left = 0, end = box.width;
        if (box.width > NARROW)
            narrow_row(planes, y, &left, &end);
        lane_bits won = {0}, *stored = (lane_bits *)(row + left * SAMPLES);
        lanes x = (lanes){0} + (float)left;
        for (; left < end; left += STEP, x += STEP, stored++) {
            lane_bits outside = {0};
            for (int i = 0; i < 3; i++)
                outside |= (lane_bits)(start[i] + planes[i].across * x);
            lane_bits depth =
                (lane_bits)(start[DEPTH] + planes[DEPTH].across * x) | (outside & INT32_MIN);
            lane_bits is_nearer = depth > *stored;
            if (draws)
                *stored = (depth & is_nearer) | (*stored & ~is_nearer);
            else
                won |= is_nearer;
        }
        uint64_t words[sizeof won / 8];
        memcpy(words, &won, sizeof won);
        if (words[0] | words[1] | words[2] | words[3])
            return true;
    }
    return false;
}

VECTORISED void depth_samples_draw(struct depth_samples *samples,
                                   const struct screen_triangle *triangle) {
    scan(samples, triangle, true);
}

VECTORISED bool depth_samples_show(const struct depth_samples *samples,
                                   const struct screen_triangle *triangle) {
    return scan(samples, triangle, false);
}
