/* The first page of a TIFF file. Debian's libtiff is not used, since it links JBIG-KIT, which is
 * under the GPL. */
#include "renderer/image/bits.h"
#include "renderer/image/decoders.h"
#include "renderer/image/tiff_codecs.h"

#include <string.h>

enum tag {
    WIDTH = 256,
    HEIGHT,
    BITS,
    COMPRESSION,
    PHOTOMETRIC = 262,
    FILL_ORDER = 266,
    STRIP_STARTS = 273,
    ORIENTATION,
    SAMPLES = 277,
    STRIP_ROWS,
    STRIP_SIZES,
    PLANAR = 284,
    GROUP3_OPTIONS = 292,
    PREDICTOR = 317,
    PALETTE = 320,
    TILE_WIDTH = 322,
    TILE_HEIGHT,
    TILE_STARTS,
    TILE_SIZES,
    EXTRA_SAMPLES = 338,
    SAMPLE_FORMAT,
    JPEG_TABLES = 347
};

enum photometric { ZERO_IS_WHITE, ZERO_IS_BLACK, RGB, INDEXED, CMYK = 5 };
enum {
    FAX_RUNS = 2,
    GROUP3,
    GROUP4,
    JPEG = 7,
    MULTIPLIED_ALPHA = 1,
    STRAIGHT_ALPHA = 2,
    MOST_SAMPLES = 8,
    FULL = 65535
};

static const struct {
    uint32_t compression;
    tiff_codec *codec;
} codecs[] = {
    {1, tiff_copy},
    {FAX_RUNS, tiff_unpack_runs},
    {GROUP3, tiff_unpack_group3},
    {GROUP4, tiff_unpack_group4},
    {5, tiff_unpack_lzw},
    {8, tiff_inflate},
    {32773, tiff_unpack_bits},
    {32946, tiff_inflate},
};

/* A tag's numbers. */
struct entry {
    struct bytes values;
    int size; /* of each */
};

struct tiff {
    struct decoding *decoding;
    bool big_endian, is_jpeg, is_reversed, is_differenced;
    struct entry entries[JPEG_TABLES - WIDTH + 1];
    uint32_t width, height, block_width, block_height;
    uint32_t photometric, bits, samples, colors, alpha;
    tiff_codec *codec;
    struct buffer packed, unpacked;
};

static uint32_t number_at(const struct tiff *tiff, size_t at, int size) {
    return bits_number(tiff->decoding->file, at, size, tiff->big_endian);
}

static uint32_t value_of(const struct tiff *tiff, enum tag tag, size_t index, uint32_t otherwise) {
    struct entry entry = tiff->entries[tag - WIDTH];
    size_t at = index * (size_t)entry.size;
    return at < entry.values.size ? bits_number(entry.values, at, entry.size, tiff->big_endian)
                                  : otherwise;
}

static bool slice(const struct tiff *tiff, size_t start, size_t size, struct bytes *part) {
    struct bytes rest = tiff->decoding->file;
    return bytes_split(&rest, start, part) && bytes_split(&rest, size, part);
}

static bool read_directory(struct tiff *tiff) {
    enum { ENTRY_SIZE = 12, SHORT = 3, LONG = 4 };
    size_t start = (size_t)number_at(tiff, 4, 4) + 2,
           size = ENTRY_SIZE * number_at(tiff, start - 2, 2);
    struct bytes directory;
    bool ok = slice(tiff, start, size, &directory);
    for (size_t at = start; ok && at < start + size; at += ENTRY_SIZE) {
        uint32_t tag = number_at(tiff, at, 2), type = number_at(tiff, at + 2, 2);
        if (tag < WIDTH || tag > JPEG_TABLES)
            continue;
        struct entry *entry = &tiff->entries[tag - WIDTH];
        entry->size = type == LONG ? 4 : type == SHORT ? 2 : 1;
        size_t bytes = (size_t)number_at(tiff, at + 4, 4) * (size_t)entry->size;
        ok = slice(tiff, bytes <= 4 ? at + 8 : number_at(tiff, at + 8, 4), bytes, &entry->values);
    }
    return ok;
}

static tiff_codec *find_codec(const struct tiff *tiff, uint32_t compression) {
    if (compression == GROUP3 && value_of(tiff, GROUP3_OPTIONS, 0, 0) % 2)
        return tiff_unpack_group3_2d;
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (codecs[i].compression == compression)
            return codecs[i].codec;
    return NULL;
}

static bool read_layout(struct tiff *tiff) {
    tiff->width = value_of(tiff, WIDTH, 0, 0);
    tiff->height = value_of(tiff, HEIGHT, 0, 0);
    tiff->block_width = value_of(tiff, TILE_WIDTH, 0, tiff->width);
    tiff->block_height = LESSER(
        value_of(tiff, TILE_HEIGHT, 0, value_of(tiff, STRIP_ROWS, 0, UINT32_MAX)), tiff->height);
    return tiff->width && tiff->block_width && tiff->block_height &&
           GREATER(GREATER(tiff->width, tiff->block_width), tiff->height) <= INT32_MAX / 2;
}

/* A tile is unpacked in its whole width, however little of that lies in the image. */
static bool check_tiles(const struct tiff *tiff) {
    return (int64_t)tiff->block_width * tiff->height <= tiff->decoding->max_pixels ||
           fail(tiff->decoding->err, ERR_LIMIT,
                "the TIFF file's tiles are %u pixels wide, too many for its height; convert it to "
                "PNG",
                tiff->block_width);
}

static bool is_fax(uint32_t compression) {
    return compression >= FAX_RUNS && compression <= GROUP4;
}

static bool has_whole_palette(const struct tiff *tiff) {
    struct entry palette = tiff->entries[PALETTE - WIDTH];
    return palette.size == 2 && palette.values.size >= (size_t)3 * palette.size << tiff->bits;
}

/* Gives what cannot be read, or NULL. */
static const char *read_coding(struct tiff *tiff) {
    uint32_t compression = value_of(tiff, COMPRESSION, 0, 1),
             extra = value_of(tiff, EXTRA_SAMPLES, 0, 0);
    tiff->codec = find_codec(tiff, compression);
    tiff->is_jpeg = compression == JPEG;
    tiff->is_reversed = value_of(tiff, FILL_ORDER, 0, 1) == 2;
    tiff->is_differenced = value_of(tiff, PREDICTOR, 0, 1) == 2;
    tiff->photometric = value_of(tiff, PHOTOMETRIC, 0, ZERO_IS_WHITE);
    tiff->bits = value_of(tiff, BITS, 0, 1);
    tiff->samples = value_of(tiff, SAMPLES, 0, 1);
    tiff->colors = tiff->photometric == CMYK ? 4 : tiff->photometric == RGB ? 3 : 1;
    tiff->alpha = tiff->samples > tiff->colors && extra <= STRAIGHT_ALPHA ? extra : 0;
    if (!tiff->codec && !tiff->is_jpeg)
        return "its compression is none of LZW, ZIP, PackBits, fax and the newer JPEG";
    if (tiff->samples > 1 && value_of(tiff, PLANAR, 0, 1) != 1)
        return "its channels are stored apart, not interleaved";
    if (tiff->is_jpeg)
        return tiff->alpha ? "it has JPEG compression with alpha" : NULL;
    if ((tiff->photometric > INDEXED && tiff->photometric != CMYK) ||
        tiff->samples < tiff->colors || tiff->samples > MOST_SAMPLES)
        return "its colours are not grey, indexed, RGB or CMYK";
    if (!tiff->bits || tiff->bits > 16 || value_of(tiff, SAMPLE_FORMAT, 0, 1) != 1)
        return "its samples are not unsigned numbers of up to 16 bits";
    for (uint32_t s = 1; s < tiff->samples; s++)
        if (value_of(tiff, BITS, s, tiff->bits) != tiff->bits)
            return "its channels differ in depth";
    if (is_fax(compression) && tiff->bits * tiff->samples > 1)
        return "it has fax compression, but is not black and white";
    return tiff->photometric == INDEXED && !has_whole_palette(tiff) ? "it lacks its palette" : NULL;
}

/* From samples as stored to RGBA of 16 bits. */
static void convert(const struct tiff *tiff, const uint32_t *samples, uint32_t *rgba) {
    uint32_t most = (1U << tiff->bits) - 1;
    rgba[3] = tiff->alpha ? samples[tiff->colors] * FULL / most : FULL;
    for (uint32_t c = 0; c < 3; c++) {
        uint32_t value = samples[tiff->colors > 1 ? c : 0] * FULL / most;
        if (tiff->photometric == INDEXED)
            value = value_of(tiff, PALETTE, (c << tiff->bits) + samples[0], 0) & FULL;
        else if (tiff->photometric == ZERO_IS_WHITE)
            value = FULL - value;
        else if (tiff->photometric == CMYK)
            value = (FULL - value) * (most - samples[3]) / most;
        rgba[c] = tiff->alpha == MULTIPLIED_ALPHA && rgba[3] ? LESSER(value * FULL / rgba[3], FULL)
                                                             : value;
    }
}

static void place_row(const struct tiff *tiff, struct bytes row, int count, void *pixels) {
    uint32_t samples[MOST_SAMPLES] = {0}, rgba[4];
    size_t bit = 0;
    for (size_t i = 0; i < 4 * (size_t)count; i += 4) {
        for (uint32_t s = 0; s < tiff->samples; s++, bit += tiff->bits) {
            uint32_t value = tiff->bits % 8
                                 ? bits_at(row, bit, (int)tiff->bits)
                                 : bits_number(row, bit / 8, (int)tiff->bits / 8, tiff->big_endian);
            samples[s] = (value + tiff->is_differenced * samples[s]) & ((1U << tiff->bits) - 1);
        }
        convert(tiff, samples, rgba);
        for (size_t c = 0; c < 4; c++)
            if (tiff->bits > 8)
                ((uint16_t *)pixels)[i + c] = (uint16_t)rgba[c];
            else
                ((uint8_t *)pixels)[i + c] = (uint8_t)(rgba[c] >> 8U);
    }
}

static bool reverse_bits(struct buffer *room, struct bytes *packed) {
    buffer_clear(room);
    if (!buffer_append(room, packed->data, packed->size))
        return false;
    for (size_t i = 0; i < room->size; i++) {
        room->data[i] = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            room->data[i] |= (packed->data[i] >> bit & 1U) << (7 - bit);
    }
    *packed = buffer_bytes(room);
    return true;
}

static bool read_block(struct tiff *tiff, struct bytes packed, struct rect place) {
    size_t row_size = ((size_t)tiff->block_width * tiff->samples * tiff->bits + 7) / 8;
    size_t size = row_size * (size_t)place.height;
    uint8_t *data = buffer_reserve(&tiff->unpacked, size);
    if (!data || (tiff->is_reversed && !reverse_bits(&tiff->packed, &packed)))
        return fail_memory(tiff->decoding->err);
    if (!tiff->codec(packed, (struct tiff_block){memset(data, 0, size), size, row_size,
                                                 (int)tiff->block_width}))
        return decoding_fail(tiff->decoding, "TIFF", "its pixels are damaged");
    for (int y = 0; y < place.height; y++)
        place_row(tiff, (struct bytes){data + y * row_size, row_size}, place.width,
                  image_pixel(tiff->decoding->image, place.x, place.y + y));
    return true;
}

/* The shared tables and a block are each a JPEG stream; without the marks between, they are one. */
static bool read_jpeg_block(struct tiff *tiff, struct bytes packed, struct rect place) {
    struct bytes tables = tiff->entries[JPEG_TABLES - WIDTH].values, start;
    buffer_clear(&tiff->packed);
    if (tables.size > 2 && bytes_split(&packed, 2, &start))
        buffer_append(&tiff->packed, tables.data, tables.size - 2);
    if (!buffer_append(&tiff->packed, packed.data, packed.size))
        return fail_memory(tiff->decoding->err);
    struct image block = {0};
    struct decoding inner = *tiff->decoding;
    inner.file = buffer_bytes(&tiff->packed);
    inner.image = &block;
    bool ok =
        decode_jpeg(&inner) && ((block.width >= place.width && block.height >= place.height) ||
                                decoding_fail(&inner, "TIFF", "its pixels are damaged"));
    for (int y = 0; ok && y < place.height; y++)
        memcpy(image_pixel(tiff->decoding->image, place.x, place.y + y), image_pixel(&block, 0, y),
               4 * (size_t)place.width);
    image_release(&block);
    return ok;
}

static bool read_blocks(struct tiff *tiff) {
    size_t index = 0;
    for (uint32_t y = 0; y < tiff->height; y += tiff->block_height)
        for (uint32_t x = 0; x < tiff->width; x += tiff->block_width, index++) {
            struct rect place = {(int)x, (int)y, (int)LESSER(tiff->block_width, tiff->width - x),
                                 (int)LESSER(tiff->block_height, tiff->height - y)};
            struct bytes packed;
            if (!slice(tiff,
                       value_of(tiff, TILE_STARTS, index,
                                value_of(tiff, STRIP_STARTS, index, UINT32_MAX)),
                       value_of(tiff, TILE_SIZES, index, value_of(tiff, STRIP_SIZES, index, 0)),
                       &packed))
                return decoding_fail(tiff->decoding, "TIFF", "it is cut off");
            if (!(tiff->is_jpeg ? read_jpeg_block : read_block)(tiff, packed, place))
                return false;
        }
    return true;
}

bool decode_tiff(struct decoding *decoding) {
    struct tiff tiff = {decoding, .big_endian = bytes_start_with(decoding->file, "MM")};
    if (!read_directory(&tiff) || !read_layout(&tiff))
        return decoding_fail(decoding, "TIFF", "it is cut off or damaged");
    const char *unknown = read_coding(&tiff);
    if (unknown)
        return fail(decoding->err, ERR_BAD_FILE,
                    "the TIFF file cannot be read (%s); convert it to PNG", unknown);
    uint32_t orientation = value_of(&tiff, ORIENTATION, 0, 0);
    decoding->orientation = orientation <= 8 ? (int)orientation : 0;
    bool ok = decoding_create_image(decoding, (int)tiff.width, (int)tiff.height,
                                    tiff.bits > 8 && !tiff.is_jpeg ? 16 : 8) &&
              check_tiles(&tiff) && read_blocks(&tiff);
    buffer_release(&tiff.packed);
    buffer_release(&tiff.unpacked);
    return ok;
}
