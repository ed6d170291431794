#include "renderer/output/png_rows.h"

#include "renderer/output/frame.h"
#include "renderer/output/scanlines.h"

/* A pixel of zeros lies before each row, for the filters to read. */
enum { ROW_PADDING = 4, TRIAL_RUNS = 4 };

/* The unfiltered samples of two neighbouring rows. Outside the box both always hold the ground. */
struct row_pair {
    const struct png_source *source;
    uint8_t *above, *row;
    const uint8_t *ground;
    size_t size;
    size_t box_start, box_size;
};

VECTORISED static void drop_alpha(uint8_t *rgb, const uint8_t *rgba, ptrdiff_t count) {
    typedef uint8_t block __attribute__((vector_size(16)));
    ptrdiff_t i = 0;
    for (block in; i + 6 <= count; i += 4) {
        memcpy(&in, rgba + i * 4, sizeof in);
        in = __builtin_shufflevector(in, in, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 3, 3, 3);
        memcpy(rgb + i * 3, &in, sizeof in);
    }
    for (; i < count; i++)
        memcpy(rgb + i * 3, rgba + i * 4, 3);
}

/* Makes the frame's row `y` the current one, and the current one the row above. */
static void load_row(struct row_pair *pair, int y) {
    uint8_t *row = pair->above;
    pair->above = pair->row;
    pair->row = row;

    const struct png_source *source = pair->source;
    const struct frame *frame = source->frame;
    const uint8_t *rgba = frame_box_row(frame, y);
    row += pair->box_start;
    if (!rgba)
        memcpy(row, pair->ground, pair->box_size);
    else if (source->channels == 3)
        drop_alpha(row, rgba, frame->box.width);
    else
        memcpy(row, source->indices ? source->indices + (rgba - frame->pixels) / 4 : rgba,
               pair->box_size);
}

VECTORISED static void filter_span(enum row_filter filter, uint8_t *restrict out,
                                   const uint8_t *row, const uint8_t *above, ptrdiff_t size,
                                   int channels) {
    if (filter == FILTER_NONE)
        memcpy(out, row, (size_t)size);
    else if (filter == FILTER_SUB)
        for (ptrdiff_t i = 0; i < size; i++)
            out[i] = row[i] - row[i - channels];
    else if (filter == FILTER_UP)
        for (ptrdiff_t i = 0; i < size; i++)
            out[i] = row[i] - above[i];
    else
        for (ptrdiff_t i = 0; i < size; i++)
            out[i] = row[i] - png_paeth(row[i - channels], above[i], above[i - channels]);
}

static void put_row(struct scanlines *lines, const struct row_pair *pair, enum row_filter filter) {
    uint8_t *out = scanlines_next(lines);
    if (!out)
        return;
    *out++ = (uint8_t)filter;
    int channels = pair->source->channels;
    size_t start = 0, end = pair->size;
    if (filter == FILTER_UP || filter == FILTER_PAETH) { /* these make the margins zero */
        start = pair->box_start;
        end = LESSER(start + pair->box_size + (size_t)channels, end);
    }
    memset(out, 0, start);
    filter_span(filter, out + start, pair->row + start, pair->above + start,
                (ptrdiff_t)(end - start), channels);
    memset(out + end, 0, pair->size - end);
}

/* Puts the rows from `top` up to `end`, where the current row is the one above `top`. */
static void put_rows(struct scanlines *lines, struct row_pair *pair, enum row_filter filter,
                     int top, int end) {
    /* Only the box's rows and the first one after them can differ from the row above. */
    struct rect box = pair->source->frame->box;
    int done = top;
    for (int y = GREATER(box.y, top); y < LESSER(box.y + box.height + 1, end); y++) {
        load_row(pair, y);
        if (memcmp(pair->row + pair->box_start, pair->above + pair->box_start, pair->box_size) == 0)
            continue;
        scanlines_repeat(lines, y - done);
        put_row(lines, pair, filter);
        done = y + 1;
    }
    scanlines_repeat(lines, end - done);
}

struct method {
    enum row_filter filter;
    enum deflater deflater;
    double row_cost; /* in bytes */
};

/* Deflates a few runs of the box's rows, and makes this method the best if it does better. */
static double try_method(struct png_rows *rows, struct row_pair *pair, enum row_filter filter,
                         enum deflater deflater, struct method *best) {
    struct rect box = pair->source->frame->box;
    int run = GREATER(box.height / 128, 2);
    buffer_clear(&rows->trial);
    scanlines_begin(rows->lines, 1 + pair->size, deflater, &rows->trial);
    for (int i = 0; i < TRIAL_RUNS; i++) {
        int top = box.y + (box.height - run) * (2 * i + 1) / (2 * TRIAL_RUNS);
        load_row(pair, top - 1);
        put_rows(rows->lines, pair, filter, top, top + run);
    }
    scanlines_end(rows->lines);
    double row_cost = (double)rows->trial.size / (TRIAL_RUNS * run);
    if (row_cost < best->row_cost)
        *best = (struct method){filter, deflater, row_cost};
    return row_cost;
}

/* Ink and flat colours deflate best as they are, and smooth shading as differences. No rule by
 * row tells them apart as well as a trial does. */
static struct method choose_method(struct png_rows *rows, struct row_pair *pair) {
    enum deflater deflater = pair->source->small ? DEFLATER_SMALL : DEFLATER_FAST;
    struct method best = {FILTER_NONE, deflater, INFINITY};
    if (pair->source->flat)
        return best;
    double plain = try_method(rows, pair, FILTER_NONE, deflater, &best);
    double up = try_method(rows, pair, FILTER_UP, deflater, &best);
    bool gradient = up * 4 < plain || up * 128 < (double)pair->box_size;
    if (up < plain || gradient)
        try_method(rows, pair, FILTER_PAETH, deflater, &best);

    /* A gradient filters to long runs, whose size is mostly the distances that ISA-L picks. */
    if (gradient && deflater == DEFLATER_FAST) {
        try_method(rows, pair, FILTER_UP, DEFLATER_RUNS, &best);
        try_method(rows, pair, FILTER_PAETH, DEFLATER_RUNS, &best);
    }
    return best;
}

static bool row_pair_init(struct row_pair *pair, const struct png_source *source,
                          struct buffer *memory) {
    const struct frame *frame = source->frame;
    size_t channels = (size_t)source->channels, size = (size_t)frame->width * channels;
    size_t stride = ROW_PADDING + size;
    buffer_clear(memory);
    uint8_t *start = buffer_reserve(memory, 3 * stride);
    if (!start)
        return false;
    memset(start, 0, stride);
    uint8_t *ground = start + ROW_PADDING;
    if (!source->indices)
        for (size_t i = 0; i < size; i++)
            ground[i] = frame->ground[i % channels];
    memcpy(start + stride, start, stride);
    memcpy(start + 2 * stride, start, stride);
    *pair = (struct row_pair){
        .source = source,
        .ground = ground,
        .above = ground + stride,
        .row = ground + 2 * stride,
        .size = size,
        .box_start = (size_t)frame->box.x * channels,
        .box_size = (size_t)frame->box.width * channels,
    };
    return true;
}

void png_rows_put(struct png_rows *rows, const struct png_source *source, struct buffer *out) {
    struct row_pair pair;
    if (!rows->lines)
        rows->lines = scanlines_create();
    if (!rows->lines || !row_pair_init(&pair, source, &rows->samples)) {
        out->failed = true;
        return;
    }
    struct method method = choose_method(rows, &pair);
    scanlines_begin(rows->lines, 1 + pair.size, method.deflater, out);
    load_row(&pair, 0);
    put_row(rows->lines, &pair, FILTER_SUB);
    put_rows(rows->lines, &pair, method.filter, 1, source->frame->height);
    scanlines_end(rows->lines);
}

void png_rows_release(struct png_rows *rows) {
    scanlines_destroy(rows->lines);
    buffer_release(&rows->samples);
    buffer_release(&rows->trial);
    *rows = (struct png_rows){0};
}
