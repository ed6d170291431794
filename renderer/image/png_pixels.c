#include "renderer/image/png_pixels.h"

#include "renderer/base/memory.h"
#include "renderer/image/png_filter.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

/* Zeros before a row, for the filters to read. The filter's byte arrives in the last of them. */
enum { ROW_PADDING = 4 };

struct row_reader {
    struct decoding *decoding;
    struct bytes chunks;
    struct inflate_state inflater;
    uint8_t rows[];
};

static bool refuse(const struct row_reader *reader, const char *reason) {
    return decoding_fail(reader->decoding, "PNG", reason);
}

static bool take_chunk(struct row_reader *reader) {
    uint32_t size = 0, crc = 0;
    struct bytes chunk;
    if (!bytes_take(&reader->chunks, &size, sizeof size) ||
        !bytes_split(&reader->chunks, 4 + (size_t)be32toh(size), &chunk) ||
        !bytes_take(&reader->chunks, &crc, sizeof crc))
        return refuse(reader, "it is cut off");
    if (!bytes_start_with(chunk, "IDAT"))
        return refuse(reader, "it has too few rows");
    if (crc32_gzip_refl(0, chunk.data, chunk.size) != be32toh(crc))
        return refuse(reader, "a checksum is wrong");
    reader->inflater.next_in = (uint8_t *)chunk.data + 4;
    reader->inflater.avail_in = be32toh(size);
    return true;
}

static bool inflate_row(struct row_reader *reader, uint8_t *out, size_t size) {
    struct inflate_state *inflater = &reader->inflater;
    inflater->next_out = out;
    inflater->avail_out = (uint32_t)size;
    for (;;) {
        int status = isal_inflate(inflater);
        /* Each chunk's CRC already covers what the stream's own checksum does. */
        if (!inflater->avail_out && (status >= 0 || status == ISAL_INCORRECT_CHECKSUM))
            return true;
        if (status != ISAL_DECOMP_OK)
            return refuse(reader, "its compressed data is damaged");
        if (inflater->block_state == ISAL_BLOCK_FINISH || inflater->avail_in)
            return refuse(reader, "it has too few rows");
        if (!take_chunk(reader))
            return false;
    }
}

/* A whole pixel at a time, kept in registers, since each depends on the last. */
static inline __attribute__((always_inline)) void unfilter(enum row_filter filter,
                                                           uint8_t *restrict row,
                                                           const uint8_t *above, ptrdiff_t size,
                                                           int channels) {
    uint8_t left[4] = {0};
    for (ptrdiff_t at = 0; at < size; at += channels)
        for (int c = 0; c < channels; c++) {
            uint8_t up = above[at + c];
            row[at + c] = left[c] =
                row[at + c] + (filter == FILTER_SUB  ? left[c]
                               : filter == FILTER_UP ? up
                               : filter == FILTER_AVERAGE
                                   ? (left[c] + up) / 2
                                   : png_paeth(left[c], up, above[at + c - channels]));
        }
}

VECTORISED static void unfilter_row(enum row_filter filter, uint8_t *restrict row,
                                    const uint8_t *above, ptrdiff_t size, int channels) {
    if (channels == 1)
        unfilter(filter, row, above, size, 1);
    else if (channels == 3)
        unfilter(filter, row, above, size, 3);
    else
        unfilter(filter, row, above, size, 4);
}

static void expand(const struct png_layout *layout, const uint8_t *row, ptrdiff_t width,
                   uint8_t *restrict out) {
    if (layout->channels == 4)
        memcpy(out, row, (size_t)width * 4);
    else if (layout->channels == 1)
        for (ptrdiff_t x = 0; x < width; x++)
            memcpy(out + 4 * x, layout->palette[row[x]], 4);
    else
        for (ptrdiff_t x = 0; x < width; x++) {
            memcpy(out + 4 * x, row + 3 * x, 4);
            out[4 * x + 3] = UINT8_MAX;
        }
}

bool png_pixels_read(struct decoding *decoding, const struct png_layout *layout,
                     struct bytes chunks) {
    struct image *image = decoding->image;
    size_t size = (size_t)image->width * (size_t)layout->channels, stride = ROW_PADDING + size;
    struct row_reader *reader = memory_array(1, sizeof *reader + 2 * stride + 1, decoding->err);
    if (!reader)
        return false;
    reader->decoding = decoding;
    reader->chunks = chunks;
    isal_inflate_init(&reader->inflater);
    reader->inflater.crc_flag = ISAL_ZLIB;
    bool ok = take_chunk(reader);
    for (int y = 0; ok && y < image->height; y++) {
        uint8_t *row = reader->rows + ROW_PADDING + (y % 2 ? stride : 0);
        const uint8_t *above = reader->rows + ROW_PADDING + (y % 2 ? 0 : stride);
        ok = inflate_row(reader, row - 1, 1 + size) &&
             (row[-1] <= FILTER_PAETH || refuse(reader, "a row has an unknown filter"));
        enum row_filter filter = row[-1];
        row[-1] = 0;
        if (filter != FILTER_NONE)
            unfilter_row(filter, row, above, (ptrdiff_t)size, layout->channels);
        expand(layout, row, image->width, image_pixel(image, 0, y));
    }
    free(reader);
    return ok;
}
