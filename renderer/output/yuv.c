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
    for (int y = strip.y; y < strip.y + strip.height; y++, rgba += (size_t)strip.width * 4) {
        frame_read(frame, (struct rect){0, LESSER(y, frame->height - 1), frame->width, 1}, rgba, 0);
        for (int x = frame->width; x < strip.width; x++)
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

VECTORISED static void put_luma(const uint8_t *restrict rgba, size_t count,
                                uint8_t *restrict luma) {
    for (size_t i = 0; i < count; i++)
        luma[i] = (uint8_t)((LUMA(KR) * rgba[i * 4] + LUMA(KG) * rgba[i * 4 + 1] +
                             LUMA(KB) * rgba[i * 4 + 2] + (33 << 15)) >>
                            16);
}

/* One row of each plane, from two of pixels. */
VECTORISED static void put_chroma(const uint8_t *restrict upper, size_t width,
                                  uint8_t *restrict blue, uint8_t *restrict red) {
    const uint8_t *lower = upper + width * 4;
    for (size_t x = 0; x < width / 2; x++) {
        int sums[3];
        for (int i = 0; i < 3; i++)
            sums[i] =
                upper[x * 8 + i] + upper[x * 8 + 4 + i] + lower[x * 8 + i] + lower[x * 8 + 4 + i];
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
        alpha[i] = rgba[i * 4 + 3];
        common &= alpha[i];
    }
    return common == 255;
}

static void put_strip(const uint8_t *rgba, struct rect strip, size_t area, uint8_t *planes) {
    size_t width = strip.width;
    put_luma(rgba, rect_area(strip), planes + strip.y * width);
    for (int y = 0; y < strip.height; y += 2) {
        uint8_t *blue = planes + area + (strip.y + y) / 2 * (width / 2);
        put_chroma(rgba + y * width * 4, width, blue, blue + area / 4);
    }
}

/* `matte` is NULL to keep alpha. */
static bool pack(struct packer *packer, const struct frame *frame, const struct color *matte,
                 struct buffer *piece, struct error *err) {
    int width = yuv_side(frame->width), height = yuv_side(frame->height);
    size_t area = (size_t)width * height, stride = (size_t)width * 4;
    buffer_clear(&packer->rows);
    uint8_t *rgba = buffer_reserve(&packer->rows, BLOCK * stride);
    uint8_t *planes = buffer_reserve(piece, area * 5 / 2);
    if (!rgba || !planes)
        return fail_memory(err);
    bool is_opaque = true;
    for (int y = 0; y < height; y += BLOCK) {
        struct rect strip = {0, y, width, LESSER(BLOCK, height - y)};
        read_strip(frame, strip, rgba);
        if (!put_alpha(rgba, rect_area(strip), planes + area * 3 / 2 + (size_t)y * width)) {
            is_opaque = false;
            if (matte)
                matte_apply(*matte, rgba, rect_area(strip));
            for (int x = 0; !matte && x < width; x += BLOCK)
                fill_clear_pixels(rgba + x * 4, stride, LESSER(BLOCK, width - x), strip.height);
        }
        put_strip(rgba, strip, area, planes);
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
