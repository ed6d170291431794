/* Windows bitmaps: with a palette, run-length coded or not, and of 16, 24 or 32 bits. */
#include "renderer/image/bits.h"
#include "renderer/image/decoders.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER = 14, OS2_HEADER = 12, INFO_HEADER = 40, HEADER_WITH_ALPHA = 56 };
enum { PLAIN, RUNS_OF_8, RUNS_OF_4, MASKED, MASKED_WITH_ALPHA = 6 };

struct bmp {
    struct bytes file, pixels;
    int width, height, bits;
    bool top_first;
    uint32_t compression, masks[4];
    uint8_t palette[256][4];
};

static uint32_t number_at(const struct bmp *bmp, size_t at, int size) {
    return bits_number(bmp->file, at, size, false);
}

static void read_palette(struct bmp *bmp, size_t header) {
    size_t entry = header == OS2_HEADER ? 3 : 4;
    for (size_t i = 0; i < COUNT_OF(bmp->palette); i++) {
        for (size_t c = 0; c < 3; c++)
            bmp->palette[i][c] =
                (uint8_t)number_at(bmp, FILE_HEADER + header + i * entry + 2 - c, 1);
        bmp->palette[i][3] = 255;
    }
}

static void read_masks(struct bmp *bmp, size_t header) {
    static const uint32_t of_16[4] = {0x7C00, 0x3E0, 0x1F}, of_24[4] = {0xFF0000, 0xFF00, 0xFF};
    memcpy(bmp->masks, bmp->bits == 16 ? of_16 : of_24, sizeof bmp->masks);
    size_t count = header >= HEADER_WITH_ALPHA || bmp->compression == MASKED_WITH_ALPHA ? 4 : 3;
    for (size_t c = 0; c < count && bmp->compression != PLAIN; c++)
        bmp->masks[c] = number_at(bmp, FILE_HEADER + INFO_HEADER + 4 * c, 4);
}

static bool is_known_coding(const struct bmp *bmp) {
    int bits = bmp->bits;
    if (bmp->compression == RUNS_OF_8 || bmp->compression == RUNS_OF_4)
        return bits == (bmp->compression == RUNS_OF_8 ? 8 : 4);
    if (bmp->compression == MASKED || bmp->compression == MASKED_WITH_ALPHA)
        return bits == 16 || bits == 32;
    return bmp->compression == PLAIN &&
           (bits == 24 || (bits <= 32 && __builtin_popcount(bits) == 1));
}

/* Gives what is wrong, or NULL. */
static const char *read_header(struct bmp *bmp) {
    size_t start = number_at(bmp, 10, 4), header = number_at(bmp, FILE_HEADER, 4);
    if (start >= bmp->file.size || start < FILE_HEADER + GREATER(header, OS2_HEADER))
        return "it is cut off or damaged";
    int side = header == OS2_HEADER ? 2 : 4;
    int32_t height = (int32_t)number_at(bmp, 18 + side, side);
    bmp->pixels = (struct bytes){bmp->file.data + start, bmp->file.size - start};
    bmp->width = (int32_t)number_at(bmp, 18, side);
    bmp->height = abs(GREATER(height, -INT32_MAX));
    bmp->top_first = height < 0;
    bmp->bits = (int)number_at(bmp, 20 + 2 * side, 2);
    bmp->compression = header == OS2_HEADER ? PLAIN : number_at(bmp, 30, 4);
    read_palette(bmp, header);
    read_masks(bmp, header);
    if (bmp->width <= 0 || !bmp->height)
        return "it has no pixels";
    return is_known_coding(bmp) ? NULL : "its depth or compression is not a usual one";
}

static uint8_t *row_of(const struct bmp *bmp, const struct image *image, int row) {
    return image_pixel(image, 0, bmp->top_first ? row : bmp->height - 1 - row);
}

static uint8_t channel_of(uint32_t value, uint32_t mask) {
    return mask ? (uint8_t)(((uint64_t)(value & mask) * 255 + mask / 2) / mask) : 255;
}

static bool read_rows(const struct bmp *bmp, struct image *image) {
    size_t row_bits = (size_t)bmp->width * (size_t)bmp->bits, stride = (row_bits + 31) / 32 * 4;
    if (stride * (size_t)(bmp->height - 1) + (row_bits + 7) / 8 > bmp->pixels.size)
        return false;
    for (int row = 0; row < bmp->height; row++) {
        uint8_t *pixel = row_of(bmp, image, row);
        for (size_t bit = 8 * stride * row; bit < 8 * stride * row + row_bits; bit += bmp->bits) {
            uint32_t value = bmp->bits <= 8
                                 ? bits_at(bmp->pixels, bit, bmp->bits)
                                 : bits_number(bmp->pixels, bit / 8, bmp->bits / 8, false);
            for (int c = 0; c < 4; c++)
                *pixel++ =
                    bmp->bits <= 8 ? bmp->palette[value][c] : channel_of(value, bmp->masks[c]);
        }
    }
    return true;
}

/* A count and a value; or 0, and then an order or the length of a stretch of plain pixels. Pixels
 * that are skipped stay transparent. */
static bool read_runs(const struct bmp *bmp, struct image *image) {
    enum { END_OF_ROW, END_OF_IMAGE, SKIP };
    struct bytes rest = bmp->pixels, values;
    size_t x = 0, bits = (size_t)bmp->bits;
    uint8_t pair[2];
    for (int row = 0; row < bmp->height && bytes_take(&rest, pair, 2);) {
        size_t count = pair[0] ? pair[0] : pair[1];
        if (!pair[0] && count == END_OF_IMAGE)
            return true;
        if (!pair[0] && count <= SKIP) {
            if (count == SKIP && !bytes_take(&rest, pair, 2))
                return false;
            x = count == SKIP ? x + pair[0] : 0;
            row += count == SKIP ? pair[1] : 1;
            if (row >= bmp->height)
                return true;
            continue;
        }
        values = (struct bytes){&pair[1], 1};
        if (!pair[0] && !bytes_split(&rest, (count * bits + 15) / 16 * 2, &values))
            return false;
        for (size_t i = 0; i < count && x < (size_t)bmp->width; i++, x++)
            memcpy(row_of(bmp, image, row) + 4 * x,
                   bmp->palette[bits_at(values, i * bits % (8 * values.size), bmp->bits)], 4);
    }
    return false;
}

bool decode_bmp(struct decoding *decoding) {
    struct bmp bmp = {decoding->file};
    const char *fault = read_header(&bmp);
    if (fault)
        return decoding_fail(decoding, "BMP", fault);
    bool has_runs = bmp.compression == RUNS_OF_8 || bmp.compression == RUNS_OF_4;
    return decoding_create_image(decoding, bmp.width, bmp.height, 8) &&
           ((has_runs ? read_runs : read_rows)(&bmp, decoding->image) ||
            decoding_fail(decoding, "BMP", "it is cut off"));
}
