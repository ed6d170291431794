#include "renderer/output/yuv.h"

#include "renderer/output/frame.h"
#include "renderer/output/matte.h"

/* A frame is converted in strips of this many rows, the side of a codec's block. */
enum { BLOCK = 8 };

/* BT.709's weights of red and blue. The factors below are in 16 bits. */
#define KR 0.2126
#define KB 0.0722
#define KG (1 - KR - KB)
#define LUMA(k) ((int)((k)*219 / 255 * 65536 + 0.5))
#define CHROMA(k, own) ((int)((k) / (1 - (own)) * 112 / 255 * 65536 + 0.5))

static void read_strip(const struct frame *frame, struct rect strip, uint8_t *rgba) {
    int width = LESSER(strip.width, frame->width - strip.x);
    for (int y = strip.y; y < strip.y + strip.height; y++, rgba += (size_t)strip.width * 4) {
        frame_read(frame, (struct rect){strip.x, LESSER(y, frame->height - 1), width, 1}, rgba, 0);
        for (int x = width; x < strip.width; x++)
            memcpy(rgba + x * 4, rgba + (x - 1) * 4, 4);
    }
}

/* Gives a block's transparent pixels the mean colour of its others. Else the codec would spend its
 * bits on an edge that nobody sees, and smear their colour into the ink. */
static void fill_clear_pixels(uint8_t *rgba, size_t stride, int width, int height) {
    uint32_t sums[4] = {0};
    for (int y = 0; y < height; y++)
        for (const uint8_t *pixel = rgba + y * stride, *end = pixel + width * 4; pixel < end;
             pixel += 4)
            for (int i = 0; pixel[3] && i < 4; i++)
                sums[i] += (i < 3 ? pixel[i] : 1) * pixel[3];
    if (sums[3] == 255U * width * height)
        return;
    uint8_t mean[3];
    for (int i = 0; i < 3; i++)
        mean[i] = sums[3] ? (uint8_t)(sums[i] / sums[3]) : 128;
    for (int y = 0; y < height; y++)
        for (uint8_t *pixel = rgba + y * stride, *end = pixel + width * 4; pixel < end; pixel += 4)
            if (!pixel[3])
                memcpy(pixel, mean, sizeof mean);
}

/* Whole pixels are loaded, as a compiler makes poor work of picking out every fourth byte. */
static inline int channel(const uint8_t *rgba, size_t pixel, int index) {
    return (int)(le32toh(pixel_load(rgba + pixel * 4)) >> (8 * index) & 255);
}

VECTORISED static void put_luma(const uint8_t *restrict rgba, size_t count,
                                uint8_t *restrict luma) {
    for (size_t i = 0; i < count; i++)
        luma[i] = (uint8_t)((LUMA(KR) * channel(rgba, i, 0) + LUMA(KG) * channel(rgba, i, 1) +
                             LUMA(KB) * channel(rgba, i, 2) + (33 << 15)) >>
                            16);
}

/* One row of each plane, from two of pixels. */
VECTORISED static void put_chroma(const uint8_t *restrict upper, size_t width,
                                  uint8_t *restrict blue, uint8_t *restrict red) {
    const uint8_t *lower = upper + width * 4;
    for (size_t x = 0; x < width / 2; x++) {
        int sums[3];
        for (int i = 0; i < 3; i++)
            sums[i] = channel(upper, 2 * x, i) + channel(upper, 2 * x + 1, i) +
                      channel(lower, 2 * x, i) + channel(lower, 2 * x + 1, i);
        int r = sums[0], g = sums[1], b = sums[2];
        blue[x] =
            (uint8_t)((CHROMA(KR, KB) * (b - r) + CHROMA(KG, KB) * (b - g) + (257 << 17)) >> 18);
        red[x] =
            (uint8_t)((CHROMA(KB, KR) * (r - b) + CHROMA(KG, KR) * (r - g) + (257 << 17)) >> 18);
    }
}

/* Returns whether all are opaque. */
VECTORISED static bool put_alpha(const uint8_t *restrict rgba, size_t count,
                                 uint8_t *restrict alpha) {
    uint8_t common = 255;
    for (size_t i = 0; i < count; i++) {
        alpha[i] = (uint8_t)channel(rgba, i, 3);
        common &= alpha[i];
    }
    return common == 255;
}

struct planes {
    size_t width;
    uint8_t *luma, *blue, *red, *alpha;
    const struct color *matte; /* NULL to keep alpha */
};

/* Returns whether it is opaque. `rgba` is room for its pixels. */
static bool put_strip(const struct frame *frame, struct rect strip, uint8_t *rgba,
                      const struct planes *planes) {
    size_t width = strip.width, stride = width * 4, corner = strip.y * planes->width + strip.x;
    bool is_opaque = true;
    read_strip(frame, strip, rgba);
    for (int y = 0; y < strip.height; y++)
        is_opaque &=
            put_alpha(rgba + y * stride, width, planes->alpha + corner + y * planes->width);
    if (!is_opaque && planes->matte)
        matte_apply(*planes->matte, rgba, rect_area(strip));
    for (int x = 0; !is_opaque && !planes->matte && x < strip.width; x += BLOCK)
        fill_clear_pixels(rgba + x * 4, stride, LESSER(BLOCK, strip.width - x), strip.height);
    for (int y = 0; y < strip.height; y++)
        put_luma(rgba + y * stride, width, planes->luma + corner + y * planes->width);
    for (int y = 0; y < strip.height; y += 2) {
        size_t at = (strip.y + y) / 2 * (planes->width / 2) + strip.x / 2;
        put_chroma(rgba + y * stride, width, planes->blue + at, planes->red + at);
    }
    return is_opaque;
}

/* Fills the planes with the ground, and returns whether that is opaque. */
static bool put_ground(const struct frame *frame, size_t area, uint8_t *rgba,
                       const struct planes *planes) {
    struct frame bare = *frame;
    bare.box = (struct rect){0};
    bool is_opaque = put_strip(&bare, (struct rect){0, 0, 2, 2}, rgba, planes);
    memset(planes->luma, planes->luma[0], area);
    memset(planes->blue, planes->blue[0], area / 4);
    memset(planes->red, planes->red[0], area / 4);
    if (!planes->matte)
        memset(planes->alpha, planes->alpha[0], area);
    return is_opaque;
}

/* Of the blocks that the box touches, or that repeat its last column or row. */
static void find_blocks(int start, int length, int side, int *first, int *end) {
    *first = start / BLOCK * BLOCK;
    *end = start + length == side
               ? yuv_side(side)
               : LESSER((start + length + BLOCK - 1) / BLOCK * BLOCK, yuv_side(side));
}

static bool pack(struct packer *packer, const struct frame *frame, const struct color *matte,
                 struct buffer *piece, struct error *err) {
    size_t width = yuv_side(frame->width), area = width * yuv_side(frame->height);
    buffer_clear(&packer->rows);
    uint8_t *rgba = buffer_reserve(&packer->rows, BLOCK * width * 4);
    uint8_t *luma = buffer_reserve(piece, area * 5 / 2);
    if (!rgba || !luma)
        return fail_memory(err);
    struct planes planes = {width, luma, luma + area, luma + area * 5 / 4, luma + area * 3 / 2,
                            matte};
    struct rect box = frame->box;
    bool is_opaque =
        rect_area(box) == rect_area(frame_whole(frame)) || put_ground(frame, area, rgba, &planes);
    int left, right, top, bottom;
    find_blocks(box.x, box.width, frame->width, &left, &right);
    find_blocks(box.y, box.height, frame->height, &top, &bottom);
    for (int y = top; y < bottom && rect_area(box); y += BLOCK) {
        struct rect strip = {left, y, right - left, LESSER(BLOCK, bottom - y)};
        is_opaque &= put_strip(frame, strip, rgba, &planes);
    }
    buffer_commit(piece, area * (is_opaque || matte ? 3 : 5) / 2);
    return true;
}

bool yuv_pack_opaque(struct packer *packer, const struct output_plan *plan,
                     const struct frame *frame, struct buffer *piece, struct error *err) {
    return pack(packer, frame, &plan->matte, piece, err);
}

bool yuv_pack_with_alpha(struct packer *packer, const struct output_plan *plan,
                         const struct frame *frame, struct buffer *piece, struct error *err) {
    (void)plan;
    return pack(packer, frame, NULL, piece, err);
}

bool yuv_unpack(const struct output_plan *plan, struct bytes piece, struct yuv *yuv,
                struct error *err) {
    int width = yuv_side(plan->width), height = yuv_side(plan->height);
    size_t area = (size_t)width * height;
    bool has_alpha = piece.size == area * 5 / 2;
    if (!has_alpha && piece.size != area * 3 / 2)
        return fail_piece(err);
    const uint8_t *luma = piece.data;
    *yuv = (struct yuv){width,
                        height,
                        luma,
                        luma + area,
                        luma + area * 5 / 4,
                        has_alpha ? luma + area * 3 / 2 : NULL};
    return true;
}
