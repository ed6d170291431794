/* APNG, which Debian's libpng does not read: each frame is made into a plain PNG for it. */
#include "renderer/image/frame_readers.h"
#include "renderer/output/png_writer.h"

#include <png.h>
#include <string.h>

enum { MAGIC_SIZE = 8, HEADER_SIZE = 13, CONTROL_SIZE = 26, NUMBER_SIZE = 4 };

struct chunk {
    char name[5];
    struct bytes data;
};

struct reader {
    struct frames *frames;
    struct bytes header, palette, transparency;
    struct bytes control; /* the fcTL of the frame that is being read; empty before the first */
    struct buffer data;
};

static bool take_chunk(struct bytes *rest, struct chunk *chunk) {
    uint8_t size[NUMBER_SIZE], check[NUMBER_SIZE];
    *chunk = (struct chunk){0};
    return bytes_take(rest, size, sizeof size) && bytes_take(rest, chunk->name, 4) &&
           bytes_split(rest, png_get_uint_32(size), &chunk->data) &&
           bytes_take(rest, check, sizeof check);
}

static bool is(const struct chunk *chunk, const char *name) {
    return strcmp(chunk->name, name) == 0;
}

bool frames_is_apng(struct bytes file) {
    struct bytes magic;
    struct chunk chunk;
    if (!bytes_start_with(file, "\x89PNG") || !bytes_split(&file, MAGIC_SIZE, &magic))
        return false;
    while (take_chunk(&file, &chunk) && !is(&chunk, "IDAT"))
        if (is(&chunk, "acTL"))
            return true;
    return false;
}

static void append_chunk(struct buffer *png, const char *name, struct bytes data) {
    if (data.size == 0)
        return;
    size_t start = png_chunk_begin(png, name);
    buffer_append(png, data.data, data.size);
    png_chunk_end(png, start);
}

static bool decode_patch(const struct reader *reader, struct image *image) {
    struct decoding decoding = reader->frames->decoding;
    uint8_t header[HEADER_SIZE];
    memcpy(header, reader->header.data, sizeof header);
    memcpy(header, reader->control.data + NUMBER_SIZE, 2 * NUMBER_SIZE);
    struct buffer png = {0};
    buffer_append(&png, decoding.file.data, MAGIC_SIZE);
    append_chunk(&png, "IHDR", (struct bytes){header, sizeof header});
    append_chunk(&png, "PLTE", reader->palette);
    append_chunk(&png, "tRNS", reader->transparency);
    append_chunk(&png, "IDAT", buffer_bytes(&reader->data));
    decoding.file = buffer_bytes(&png);
    decoding.image = image;
    bool ok = png.failed || reader->data.failed
                  ? fail_memory(decoding.err)
                  : decode_png(&decoding) && image_narrow(image, decoding.err);
    buffer_release(&png);
    return ok;
}

/* The default image, where no fcTL comes before it, is not a frame. */
static bool end_frame(struct reader *reader) {
    const uint8_t *control = reader->control.data;
    bool ok = true;
    if (control) {
        int ticks = png_get_uint_16(control + 20), rate = png_get_uint_16(control + 22);
        struct frame_patch patch = {.x = (int)(png_get_uint_32(control + 12) & INT32_MAX),
                                    .y = (int)(png_get_uint_32(control + 16) & INT32_MAX),
                                    .seconds = (double)ticks / (rate ? rate : 100),
                                    .disposal = LESSER(control[24], DISPOSAL_RESTORE),
                                    .blends = control[25]};
        ok = decode_patch(reader, &patch.image) && frames_add(reader->frames, &patch);
        image_release(&patch.image);
    }
    buffer_clear(&reader->data);
    return ok;
}

static bool read_chunk(struct reader *reader, struct chunk chunk) {
    struct bytes number;
    if (is(&chunk, "PLTE"))
        reader->palette = chunk.data;
    else if (is(&chunk, "tRNS"))
        reader->transparency = chunk.data;
    else if (is(&chunk, "acTL") && chunk.data.size == 2 * NUMBER_SIZE)
        reader->frames->first->plays = (int)(png_get_uint_32(chunk.data.data + 4) & INT32_MAX);
    else if (is(&chunk, "IDAT") ||
             (is(&chunk, "fdAT") && bytes_split(&chunk.data, NUMBER_SIZE, &number)))
        buffer_append(&reader->data, chunk.data.data, chunk.data.size);
    if (!is(&chunk, "fcTL") || chunk.data.size != CONTROL_SIZE)
        return true;
    bool ok = end_frame(reader);
    reader->control = chunk.data;
    return ok;
}

static bool create_canvas(struct decoding *decoding, struct bytes header) {
    int width = header.size == HEADER_SIZE ? png_get_int_32(header.data) : 0;
    int height = width > 0 ? png_get_int_32(header.data + NUMBER_SIZE) : 0;
    return height > 0 ? decoding_create_image(decoding, width, height, 8)
                      : decoding_fail(decoding, "PNG", "its header is damaged");
}

bool frames_read_apng(struct frames *frames) {
    struct bytes file = frames->decoding.file;
    struct bytes rest = {file.data + MAGIC_SIZE, file.size - MAGIC_SIZE};
    struct chunk chunk;
    bool ok = take_chunk(&rest, &chunk) && create_canvas(&frames->decoding, chunk.data);
    struct reader reader = {frames, chunk.data};
    while (ok && !is(&chunk, "IEND"))
        ok = take_chunk(&rest, &chunk) ? read_chunk(&reader, chunk)
                                       : decoding_fail(&frames->decoding, "PNG", "it is cut off");
    ok = ok && end_frame(&reader);
    buffer_release(&reader.data);
    return ok;
}
