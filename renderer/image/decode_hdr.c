/* Radiance's .hdr: three bytes of colour that share a fourth as their exponent. */
#include "renderer/image/decoders.h"
#include "renderer/image/half.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUN_MARK = 128, EXPONENT_BIAS = 128 + 8, MAX_SIDE = 1 << 20 };

/* Takes a line off the front, and copies as much of it as fits. */
static bool take_line(struct bytes *rest, char *text, int room) {
    const uint8_t *end = memchr(rest->data, '\n', rest->size);
    struct bytes line;
    if (!end || !bytes_split(rest, (size_t)(end - rest->data) + 1, &line))
        return false;
    snprintf(text, (size_t)room, "%.*s", (int)LESSER(line.size, (size_t)room), line.data);
    text[strcspn(text, "\r\n")] = 0;
    return true;
}

/* Reads a side such as "-Y 512 ", or gives 0. */
static int take_side(char **text, const char *axis) {
    *text += strspn(*text, " ");
    long side = strncmp(*text, axis, 2) == 0 ? strtol(*text + 2, text, 10) : 0;
    return side > 0 && side <= MAX_SIDE ? (int)side : 0;
}

static bool read_header(struct bytes *rest, struct decoding *decoding) {
    char line[64] = "#";
    while (line[0] && take_line(rest, line, sizeof line))
        if (strstr(line, "FORMAT=32-bit_rle_xyze"))
            return decoding_fail(decoding, "HDR", "its colours are XYZ, not RGB");
    if (!take_line(rest, line, sizeof line))
        return decoding_fail(decoding, "HDR", "it is cut off");
    char *text = line;
    int height = take_side(&text, "-Y"), width = take_side(&text, "+X");
    if (!width || !height)
        return decoding_fail(decoding, "HDR", "its size is not given as -Y height +X width");
    return decoding_create_image(decoding, width, height, IMAGE_HALF);
}

/* Into every fourth byte from `out` on. */
static bool read_runs(struct bytes *rest, int width, uint8_t *out) {
    for (int x = 0; x < width;) {
        uint8_t mark = 0;
        struct bytes values;
        if (!bytes_take(rest, &mark, 1))
            return false;
        bool repeats = mark > RUN_MARK;
        int count = repeats ? mark - RUN_MARK : mark;
        if (count > width - x || !bytes_split(rest, repeats ? 1 : (size_t)count, &values))
            return false;
        for (int i = 0; i < count; i++, x++)
            out[4 * x] = values.data[repeats ? 0 : i];
    }
    return true;
}

static bool read_row(struct bytes *rest, int width, uint8_t *row) {
    const uint8_t heading[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    if (rest->size < sizeof heading || memcmp(rest->data, heading, sizeof heading) != 0)
        return bytes_take(rest, row, 4 * (size_t)width);
    bool ok = bytes_take(rest, row, sizeof heading);
    for (int channel = 0; ok && channel < 4; channel++)
        ok = read_runs(rest, width, row + channel);
    return ok;
}

bool decode_hdr(struct decoding *decoding) {
    struct bytes rest = decoding->file;
    struct image *image = decoding->image;
    if (!read_header(&rest, decoding))
        return false;
    float scales[256];
    for (int i = 0; i < 256; i++)
        scales[i] = i ? ldexpf(1, i - EXPONENT_BIAS) : 0;
    for (int y = 0; y < image->height; y++) {
        /* The bytes are read into the first half of the row, and widened from its end. */
        uint8_t *row = image_pixel(image, 0, y);
        if (!read_row(&rest, image->width, row))
            return decoding_fail(decoding, "HDR", "it is cut off or damaged");
        for (int x = image->width - 1; x >= 0; x--) {
            uint16_t pixel[4] = {[3] = HALF_ONE};
            for (int c = 0; c < 3; c++)
                pixel[c] = half_from_float((float)row[4 * x + c] * scales[row[4 * x + 3]]);
            memcpy(row + 8 * x, pixel, sizeof pixel);
        }
    }
    return true;
}
