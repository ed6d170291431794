#include "renderer/output/png_writer.h"

#include "renderer/output/frame.h"
#include "renderer/output/palette.h"
#include "renderer/output/put.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <stdlib.h>

enum { FLAT_COLORS = 16, FLAT_AREA = 64, SHADE_DISTANCE = 6, COUNTED_AT_ONCE = 4096 };

static const char signature[] = "\x89PNG\r\n\x1a\n";
static const uint8_t end_chunk[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};

size_t png_chunk_begin(struct buffer *out, const char *type) {
    size_t start = out->size;
    put_big(out, 0, 4);
    buffer_append_text(out, type);
    return start;
}

void png_chunk_end(struct buffer *out, size_t start) {
    if (out->failed)
        return;
    size_t size = out->size - start - 8;
    memcpy(out->data + start, &(uint32_t){htobe32((uint32_t)size)}, 4);
    put_big(out, crc32_gzip_refl(0, out->data + start + 4, size + 4), 4);
}

void png_put_header(struct buffer *out, int width, int height, int channels) {
    static const uint8_t color_types[] = {[1] = 3, [3] = 2, [4] = 6};
    buffer_append_text(out, signature);
    size_t chunk = png_chunk_begin(out, "IHDR");
    put_big(out, width, 4);
    put_big(out, height, 4);
    buffer_append(out, (uint8_t[]){8, color_types[channels], 0, 0, 0}, 5);
    png_chunk_end(out, chunk);
}

void png_put_end(struct buffer *out) {
    buffer_append(out, end_chunk, sizeof end_chunk);
}

bool png_looks_whole(struct bytes file, int width, int height) {
    uint32_t start[6]; /* the signature, IHDR's length and name, width and height */
    return bytes_start_with(file, signature) && bytes_take(&file, start, sizeof start) &&
           be32toh(start[4]) == (uint32_t)width && be32toh(start[5]) == (uint32_t)height &&
           file.size > sizeof end_chunk &&
           memcmp(file.data + file.size - sizeof end_chunk, end_chunk, sizeof end_chunk) == 0;
}

static void put_palette(struct buffer *out, const struct palette *palette) {
    bool opaque = true;
    size_t chunk = png_chunk_begin(out, "PLTE");
    for (int i = 0; i < palette->count; i++) {
        buffer_append(out, palette->colors[i], 3);
        opaque &= palette->colors[i][3] == 255;
    }
    png_chunk_end(out, chunk);
    if (opaque)
        return;
    chunk = png_chunk_begin(out, "tRNS");
    for (int i = 0; i < palette->count; i++)
        buffer_append(out, &palette->colors[i][3], 1);
    png_chunk_end(out, chunk);
}

VECTORISED static bool all_opaque(const uint8_t *rgba, size_t count) {
    uint32_t common = PIXEL_ALPHA;
    for (size_t i = 0; i < count; i++)
        common &= pixel_load(rgba + i * 4);
    return common == PIXEL_ALPHA;
}

/* Whether two colours that are drawn, and so not the ground, are steps of one ramp. */
static bool has_shades(const struct palette *palette) {
    for (int i = 2; i < palette->count; i++)
        for (int j = 1; j < i; j++) {
            int distance = 0;
            for (int channel = 0; channel < 4; channel++)
                distance += abs(palette->colors[i][channel] - palette->colors[j][channel]);
            if (distance <= SHADE_DISTANCE)
                return true;
        }
    return false;
}

/* A few distinct colours, each over a fair area: unlike a blank frame, or the first touch of a pen.
 */
VECTORISED static bool is_flat_art(const struct palette *palette, const uint8_t *indices,
                                   size_t count) {
    if (palette->count < 3 || has_shades(palette))
        return false;
    uint32_t drawn = 0, enough = (uint32_t)palette->count * FLAT_AREA;
    for (size_t at = 0; at < count && drawn < enough; at += COUNTED_AT_ONCE)
        for (size_t i = at; i < LESSER(at + COUNTED_AT_ONCE, count); i++)
            drawn += indices[i] != 0;
    return drawn >= enough;
}

bool png_writer_file(struct png_writer *writer, const struct frame *frame,
                     struct png_options options, struct buffer *out, struct error *err) {
    size_t count = rect_area(frame->box);
    buffer_clear(&writer->indices);
    uint8_t *indices = buffer_reserve(&writer->indices, count + 1);
    if (!indices)
        return fail_memory(err);

    struct png_source source = {.frame = frame, .small = options.small};
    struct palette palette = {.most = options.in_sequence ? FLAT_COLORS : PALETTE_MAX};
    if (palette_index(&palette, frame->ground, 1, indices) &&
        palette_index(&palette, frame->pixels, count, indices) &&
        (!options.in_sequence || is_flat_art(&palette, indices, count))) {
        source.channels = 1;
        source.indices = indices;
        source.flat = palette.count <= FLAT_COLORS;
    } else {
        source.channels = frame->ground[3] == 255 && all_opaque(frame->pixels, count) ? 3 : 4;
    }
    png_put_header(out, frame->width, frame->height, source.channels);
    if (source.indices)
        put_palette(out, &palette);
    size_t chunk = png_chunk_begin(out, "IDAT");
    png_rows_put(&writer->rows, &source, out);
    png_chunk_end(out, chunk);
    png_put_end(out);
    return !out->failed || fail_memory(err);
}

void png_writer_release(struct png_writer *writer) {
    png_rows_release(&writer->rows);
    buffer_release(&writer->indices);
}
