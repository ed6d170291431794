/* Filtered PNG rows to a zlib stream. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/image/png_filter.h"

enum deflater {
    DEFLATER_FAST,  /* ISA-L, a band of rows at a time */
    DEFLATER_RUNS,  /* the same, looking only a few bytes back */
    DEFLATER_SMALL, /* libdeflate, all rows at once */
};

/* Keeps its memory from stream to stream, but nothing that changes the bytes made. */
struct scanlines;
struct scanlines *scanlines_create(void);
void scanlines_destroy(struct scanlines *lines);

/* Starts a stream at the end of `out`, which is marked as failed if memory runs out.
 * `row_size` counts the filter's byte. */
void scanlines_begin(struct scanlines *lines, size_t row_size, enum deflater deflater,
                     struct buffer *out);

/* Room for the next row, to be filled before the next call; or NULL, once `out` has failed. */
uint8_t *scanlines_next(struct scanlines *lines);

/* Adds rows that look like the one before them, at almost no cost. */
void scanlines_repeat(struct scanlines *lines, int count);

void scanlines_end(struct scanlines *lines);
