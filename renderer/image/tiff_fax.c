/* The codes of ITU-T T.4 and T.6, in which scanners store black and white pages. */
#include "renderer/image/bits.h"
#include "renderer/image/tiff_codecs.h"

enum { SHORT_RUNS = 64, RUN_CODES = SHORT_RUNS + 40, LONGEST_CODE = 13, END_OF_LINE_ZEROS = 11 };

/* Each with a 1 put before it. For white and for black: runs of 0 to 63, then multiples of 64. */
static const uint16_t RUNS[2][RUN_CODES] = {
    {0x135,  0x47,   0x17,   0x18,   0x1b,   0x1c,   0x1e,   0x1f,  0x33,  0x34,  0x27,   0x28,
     0x48,   0x43,   0x74,   0x75,   0x6a,   0x6b,   0xa7,   0x8c,  0x88,  0x97,  0x83,   0x84,
     0xa8,   0xab,   0x93,   0xa4,   0x98,   0x102,  0x103,  0x11a, 0x11b, 0x112, 0x113,  0x114,
     0x115,  0x116,  0x117,  0x128,  0x129,  0x12a,  0x12b,  0x12c, 0x12d, 0x104, 0x105,  0x10a,
     0x10b,  0x152,  0x153,  0x154,  0x155,  0x124,  0x125,  0x158, 0x159, 0x15a, 0x15b,  0x14a,
     0x14b,  0x132,  0x133,  0x134,  0x3b,   0x32,   0x57,   0xb7,  0x136, 0x137, 0x164,  0x165,
     0x168,  0x167,  0x2cc,  0x2cd,  0x2d2,  0x2d3,  0x2d4,  0x2d5, 0x2d6, 0x2d7, 0x2d8,  0x2d9,
     0x2da,  0x2db,  0x298,  0x299,  0x29a,  0x58,   0x29b,  0x808, 0x80c, 0x80d, 0x1012, 0x1013,
     0x1014, 0x1015, 0x1016, 0x1017, 0x101c, 0x101d, 0x101e, 0x101f},
    {0x437,  0xa,    0x7,    0x6,    0xb,    0x13,   0x12,   0x23,   0x45,   0x44,   0x84,   0x85,
     0x87,   0x104,  0x107,  0x218,  0x417,  0x418,  0x408,  0x867,  0x868,  0x86c,  0x837,  0x828,
     0x817,  0x818,  0x10ca, 0x10cb, 0x10cc, 0x10cd, 0x1068, 0x1069, 0x106a, 0x106b, 0x10d2, 0x10d3,
     0x10d4, 0x10d5, 0x10d6, 0x10d7, 0x106c, 0x106d, 0x10da, 0x10db, 0x1054, 0x1055, 0x1056, 0x1057,
     0x1064, 0x1065, 0x1052, 0x1053, 0x1024, 0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102b,
     0x102c, 0x105a, 0x1066, 0x1067, 0x40f,  0x10c8, 0x10c9, 0x105b, 0x1033, 0x1034, 0x1035, 0x206c,
     0x206d, 0x204a, 0x204b, 0x204c, 0x204d, 0x2072, 0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052,
     0x2053, 0x2054, 0x2055, 0x205a, 0x205b, 0x2064, 0x2065, 0x808,  0x80c,  0x80d,  0x1012, 0x1013,
     0x1014, 0x1015, 0x1016, 0x1017, 0x101c, 0x101d, 0x101e, 0x101f}};

/* Likewise: a change of colour from 3 left to 3 right of that in the row above, and two others. */
static const uint16_t MODES[] = {0x82, 0x42, 0xa, 0x3, 0xb, 0x43, 0x83, 0x11, 0x9};
enum { MODE_BELOW = 3, MODE_PASS = 7, MODE_RUNS };

struct fax {
    struct bytes packed;
    size_t bit;
    uint8_t *row;
    const uint8_t *above; /* NULL for a white row */
    int width;
};

/* Gives its index, or -1. */
static int read_code(struct fax *fax, const uint16_t *codes, int count) {
    unsigned ahead = bits_at(fax->packed, fax->bit, LONGEST_CODE) | 1U << LONGEST_CODE;
    for (int i = 0; i < count; i++) {
        int length = 31 - __builtin_clz(codes[i]);
        if (ahead >> (LONGEST_CODE - length) == codes[i]) {
            fax->bit += (size_t)length;
            return fax->bit <= 8 * fax->packed.size ? i : -1;
        }
    }
    return -1;
}

/* Moves x on to `to`. */
static bool paint(const struct fax *fax, int *x, int to, bool black) {
    if (to < GREATER(*x, 0) || to > fax->width)
        return false;
    for (int i = GREATER(*x, 0); i < to && black; i++)
        fax->row[i / 8] |= 0x80U >> i % 8;
    *x = to;
    return true;
}

static bool read_run(struct fax *fax, int *x, bool black) {
    for (int code = SHORT_RUNS; code >= SHORT_RUNS;) {
        code = read_code(fax, RUNS[black], RUN_CODES);
        int length = code < SHORT_RUNS ? code : (code - SHORT_RUNS + 1) * SHORT_RUNS;
        if (code < 0 || !paint(fax, x, GREATER(*x, 0) + length, black))
            return false;
    }
    return true;
}

static bool read_row_of_runs(struct fax *fax) {
    bool black = false;
    for (int x = 0; x < fax->width; black = !black)
        if (!read_run(fax, &x, black))
            return false;
    return true;
}

/* Where the row above next has this colour, from x on. */
static int next_above(const struct fax *fax, int x, bool black) {
    while (x < fax->width && (x >= 0 && fax->above && fax->above[x / 8] << x % 8 & 0x80) != black)
        x++;
    return x;
}

static bool read_row_by_above(struct fax *fax) {
    bool black = false, ok = true;
    for (int x = -1; ok && x < fax->width;) {
        int mode = read_code(fax, MODES, COUNT_OF(MODES));
        if (mode == MODE_RUNS) {
            ok = read_run(fax, &x, black) && read_run(fax, &x, !black);
            continue;
        }
        int change = next_above(fax, next_above(fax, x, black), !black);
        int to = mode == MODE_PASS ? next_above(fax, change, black) : change + mode - MODE_BELOW;
        ok = mode >= 0 && paint(fax, &x, to, black);
        black ^= mode != MODE_PASS;
    }
    return ok;
}

static bool read_aligned_row(struct fax *fax) {
    fax->bit = (fax->bit + 7) / 8 * 8;
    return read_row_of_runs(fax);
}

static void skip_end_of_line(struct fax *fax) {
    if (bits_at(fax->packed, fax->bit, END_OF_LINE_ZEROS))
        return;
    while (fax->bit < 8 * fax->packed.size && !bits_at(fax->packed, fax->bit, 1))
        fax->bit++;
    fax->bit++;
}

static bool read_group3_row(struct fax *fax) {
    skip_end_of_line(fax);
    return read_row_of_runs(fax);
}

static bool read_tagged_row(struct fax *fax) {
    skip_end_of_line(fax);
    return bits_at(fax->packed, fax->bit++, 1) ? read_row_of_runs(fax) : read_row_by_above(fax);
}

static bool read_rows(struct bytes packed, struct tiff_block block, bool read_row(struct fax *)) {
    struct fax fax = {packed, .row = block.data, .width = block.width};
    for (; fax.row < block.data + block.size; fax.row += block.row_size) {
        if (!read_row(&fax))
            return false;
        fax.above = fax.row;
    }
    return true;
}

bool tiff_unpack_runs(struct bytes packed, struct tiff_block block) {
    return read_rows(packed, block, read_aligned_row);
}

bool tiff_unpack_group3(struct bytes packed, struct tiff_block block) {
    return read_rows(packed, block, read_group3_row);
}

bool tiff_unpack_group3_2d(struct bytes packed, struct tiff_block block) {
    return read_rows(packed, block, read_tagged_row);
}

bool tiff_unpack_group4(struct bytes packed, struct tiff_block block) {
    return read_rows(packed, block, read_row_by_above);
}
