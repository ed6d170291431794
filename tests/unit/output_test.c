#include "renderer/output/output.h"
#include "renderer/output/repeated_rows.h"
#include "renderer/output/timeline.h"
#include "tests/unit/test.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

static struct output_plan plan_of(enum output_format format, int width, int height, int frames) {
    return (struct output_plan){
        format, width, height, frames, .last = frames - 1, .fps = 30, .matte = {1, 1, 1, 1}};
}

static int below(uint64_t *seed, int limit) {
    return (int)(test_random(seed) % (uint32_t)limit);
}

enum paint { PAINT_FLAT, PAINT_INK, PAINT_GRADIENT, PAINT_BANDS, PAINT_NOISE, PAINT_COUNT };

static uint32_t painted(enum paint paint, int x, int y, uint64_t *seed) {
    switch (paint) {
    case PAINT_FLAT:
        return (uint32_t)(x / 37 + y / 5) % 3 * 0x7f005511;
    case PAINT_INK:
        return below(seed, 40) ? 0 : below(seed, 257) * 0x00810301U;
    case PAINT_GRADIENT:
        return x * 0x0101U + y * 0x01010000U;
    case PAINT_BANDS:
        return (uint32_t)(y / 70 * 0x3000 + x);
    default:
        return test_random(seed);
    }
}

/* Its pixels are in `memory`. The box often touches an edge, and is sometimes empty. */
static struct frame random_frame(int width, int height, uint64_t *seed, struct buffer *memory) {
    struct rect box = {below(seed, 2) * below(seed, width), below(seed, 2) * below(seed, height)};
    box.width = width - box.x - below(seed, 2) * below(seed, width - box.x + 1);
    box.height = height - box.y - below(seed, 2) * below(seed, height - box.y + 1);
    enum paint paint = below(seed, PAINT_COUNT);
    uint8_t least_alpha = below(seed, 2) ? 255 : 0;
    size_t size = (size_t)box.width * box.height * 4;
    buffer_clear(memory);
    uint8_t *pixel = buffer_reserve(memory, size);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++, pixel += 4) {
            memcpy(pixel, &(uint32_t){painted(paint, x, y, seed)}, 4);
            pixel[3] |= least_alpha;
        }
    return (struct frame){
        width, height, box, memory->data, {9, below(seed, 2), 200, below(seed, 3) ? 255 : 0}};
}

static void expect_pixels(const struct frame *frame, const uint8_t *rgba) {
    struct rect box = frame->box;
    int wrong = 0;
    for (int y = -box.y; y < frame->height - box.y; y++)
        for (int x = -box.x; x < frame->width - box.x; x++, rgba += 4) {
            bool inside = x >= 0 && y >= 0 && x < box.width && y < box.height;
            wrong += memcmp(rgba, inside ? frame->pixels + (y * box.width + x) * 4 : frame->ground,
                            4) != 0;
        }
    ck_assert_int_eq(wrong, 0);
}

static void expect_png_of(const struct frame *frame, struct bytes file) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.data, file.size));
    image.format = PNG_FORMAT_RGBA;
    uint8_t *rgba = malloc((size_t)frame->width * frame->height * 4);
    ck_assert(png_image_finish_read(&image, NULL, rgba, 0, NULL));
    ck_assert_msg(!image.warning_or_error, "%s", image.message);
    expect_pixels(frame, rgba);
    free(rgba);
}

/* Replaces `piece`, with a packer that has done nothing before. */
static void pack(const struct output_plan *plan, const struct frame *frame, struct buffer *piece) {
    struct error err;
    struct packer *packer = packer_create(&err);
    buffer_clear(piece);
    expect_ok(packer_pack(packer, plan, frame, piece, &err));
    ck_assert_uint_le(piece->size, output_piece_limit(plan));
    packer_destroy(packer);
}

TEST(a_png_holds_the_frame_in_bytes_that_no_earlier_frame_changes) {
    struct error err;
    struct packer *used = packer_create(&err);
    struct buffer memory = {0}, fresh = {0}, again = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        int side = round % 10 ? 3 + round / 2 : 700;
        struct output_plan plan =
            plan_of(OUTPUT_PNG, 1 + below(&seed, side), 1 + below(&seed, side), 1);
        plan.small = round % 7 == 1;
        struct frame frame = random_frame(plan.width, plan.height, &seed, &memory);
        pack(&plan, &frame, &fresh);
        expect_png_of(&frame, buffer_bytes(&fresh));
        buffer_clear(&again);
        expect_ok(packer_pack(used, &plan, &frame, &again, &err));
        ck_assert(again.size == fresh.size && memcmp(again.data, fresh.data, fresh.size) == 0);
    }
    packer_destroy(used);
    buffer_release(&memory);
    buffer_release(&fresh);
    buffer_release(&again);
}

TEST(repeated_rows_of_every_length_inflate_to_the_up_filter) {
    enum { ROWS = 3, LONGEST = 5000 };
    static uint8_t expected[ROWS * LONGEST], inflated[ROWS * LONGEST];
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    struct buffer blocks = {0};
    for (size_t size = 2; size <= LONGEST; size += size < 600 ? 1 : 97) {
        for (size_t i = 0; i < ROWS * size; i++)
            expected[i] = i % size ? 0 : 2;
        buffer_clear(&blocks);
        repeated_rows_deflate(size, ROWS, &blocks);
        buffer_append(&blocks, "\x03\x00", 2);
        ck_assert_int_eq(libdeflate_deflate_decompress(inflater, blocks.data, blocks.size, inflated,
                                                       ROWS * size, NULL),
                         LIBDEFLATE_SUCCESS);
        ck_assert_mem_eq(inflated, expected, ROWS * size);
        ck_assert_uint_eq(repeated_rows_adler(size, ROWS, 0x1234ffe0),
                          libdeflate_adler32(0x1234ffe0, expected, ROWS * size));
    }
    libdeflate_free_decompressor(inflater);
    buffer_release(&blocks);
}

TEST(raw_holds_the_frames) {
    struct error err;
    struct output_plan plan = plan_of(OUTPUT_RAW, 1100, 9, 60);
    struct encoder *encoder = encoder_create(&plan, &err);
    struct buffer memory = {0}, piece = {0}, out = {0};
    uint64_t seed = 2;
    for (int step = 0; step < plan.frame_count; step++) {
        struct frame frame = random_frame(plan.width, plan.height, &seed, &memory);
        pack(&plan, &frame, &piece);
        buffer_clear(&out);
        expect_ok(encoder_add(encoder, buffer_bytes(&piece), &out, &err));
        ck_assert_uint_eq(out.size, 1100 * 9 * 4);
        expect_pixels(&frame, out.data);
    }
    expect_error(encoder_add(encoder, buffer_bytes(&piece), &out, &err), ERR_INTERNAL, "damaged");
    encoder_destroy(encoder);
    buffer_release(&memory);
    buffer_release(&piece);
    buffer_release(&out);
}

TEST(a_cut_piece_is_refused_and_a_garbled_one_does_no_harm) {
    struct error err;
    struct buffer memory = {0}, piece = {0}, out = {0};
    uint64_t seed = 3;
    for (int round = 0; round < 20 * OUTPUT_FORMAT_COUNT; round++) {
        enum output_format format = round % OUTPUT_FORMAT_COUNT;
        struct output_plan plan =
            plan_of(format, 30, 20, format == OUTPUT_PNG || format == OUTPUT_JPEG ? 1 : 3);
        struct encoder *encoder = encoder_create(&plan, &err);
        bool ok = true;
        for (int step = 0; ok && step < output_step_count(&plan); step++) {
            struct frame frame = random_frame(plan.width, plan.height, &seed, &memory);
            pack(&plan, &frame, &piece);
            struct bytes cut = {piece.data, (size_t)below(&seed, (int)piece.size)};
            expect_error(encoder_add(encoder, cut, &out, &err), ERR_INTERNAL, "damaged");
            piece.data[below(&seed, below(&seed, 4) ? (int)piece.size : 20)] =
                (uint8_t)test_random(&seed);
            ok = encoder_add(encoder, buffer_bytes(&piece), &out, &err);
            ck_assert(ok || err.code == ERR_INTERNAL);
        }
        encoder_destroy(encoder);
    }
    buffer_release(&memory);
    buffer_release(&piece);
    buffer_release(&out);
}

static uint64_t little(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

/* Sends one piece for every frame, and follows the end records to the last directory entry. */
static void expect_zip64(int side, int frames, size_t padding) {
    struct error err;
    struct output_plan plan = plan_of(OUTPUT_ZIP, side, side, frames);
    struct buffer piece = {0}, out = {0};
    pack(&plan, &(struct frame){side, side}, &piece);
    enum { IEND_SIZE = 12 };
    uint8_t *room = buffer_reserve(&piece, padding);
    memset(room, 0, padding);
    memmove(room + padding - IEND_SIZE, room - IEND_SIZE, IEND_SIZE);
    buffer_commit(&piece, padding);

    struct encoder *encoder = encoder_create(&plan, &err);
    uint64_t sent = 0;
    bool ok = true;
    for (int step = 0; ok && step < frames; step++) {
        sent += out.size;
        buffer_clear(&out);
        ok = encoder_add(encoder, buffer_bytes(&piece), &out, &err);
    }
    expect_ok(ok);
    const uint8_t *locator = out.data + out.size - 22 - 20;
    ck_assert_mem_eq(locator, "PK\6\7", 4);
    const uint8_t *end = out.data + (little(locator + 8, 8) - sent);
    ck_assert_mem_eq(end, "PK\6\6", 4);
    ck_assert_uint_eq(little(end + 32, 8), frames + 1);
    const uint8_t *entry = out.data + (little(end + 48, 8) - sent);
    ck_assert_ptr_eq(entry + little(end + 40, 8), end);
    for (int i = 0; i < frames; i++)
        entry += 46 + little(entry + 28, 2) + little(entry + 30, 2);
    uint64_t offset = little(entry + 42, 4);
    if (offset == UINT32_MAX)
        offset = little(entry + 46 + strlen("manifest.json") + 4, 8);
    ck_assert_mem_eq(out.data + (offset - sent) + 30, "manifest.json{", 14);
    encoder_destroy(encoder);
    buffer_release(&piece);
    buffer_release(&out);
}

TEST(a_zip_past_4_gib_or_65535_entries_is_zip64) {
    expect_zip64(512, 16400, 256 << 10);
    expect_zip64(1, 65535, 0);
}

TEST(plans_that_a_format_cannot_hold_are_refused) {
    static const struct {
        struct output_plan plan;
        const char *field, *words; /* NULL for a plan that is fine */
    } cases[] = {
        {{OUTPUT_PNG, 8, 8, 2, 0, 1, 30}, "format", "png holds one frame"},
        {{OUTPUT_PNG, 8, 8, 9, 4, 4, 30}},
        {{OUTPUT_RAW, 8, 8, 9, 4, 8, 30}},
        {{OUTPUT_ZIP, 8, 8, 9, 4, 9, 30}, "range", "from 0 to 8"},
        {{OUTPUT_ZIP, 8, 8, 9, 5, 4, 30}, "range", "in order"},
        {{OUTPUT_GIF, 8, 8, 9, 1, 8, 30}, "range", "png, zip or raw"},
        {{OUTPUT_SHEET, 8, 8, 9, 0, 7, 30}, "range", "png, zip or raw"},
        {{OUTPUT_ZIP, 8, 8193, 1, 0, 0, 30}, "height", "8192 pixels a side"},
        {{OUTPUT_ZIP, 8000, 8000, 1, 0, 0, 30}, "width", "34000000 in all"},
        {{OUTPUT_ZIP, 8, 8, 3601, 0, 0, 30}, "frames", "allows 3600"},
        {{OUTPUT_SHEET, 1920, 1080, 16, 0, 15, 30}},
        {{OUTPUT_SHEET, 1920, 1080, 17, 0, 16, 30}, "format", "9600x4320"},
        {{OUTPUT_SHEET, 64, 64, 2, 0, 1, 30, .columns = INT32_MAX},
         "output.columns",
         "sheet would be"},
        {{OUTPUT_WEBP, 1920, 1080, 123, 0, 122, 30}},
        {{OUTPUT_WEBP, 1920, 1080, 124, 0, 123, 30}, "format", "ask for apng"},
        {{OUTPUT_GIF, 8, 8, 2, 0, 1, 30, .hold = 700}, "output.hold", "allows 655"},
        {{OUTPUT_ZIP, 8, 8, 2, 0, 1, 30, .hold = 700}},
        {{OUTPUT_APNG, 8, 8, 2, 0, 1, 1e-9}, "fps", "allows 655"},
        {{OUTPUT_WEBP, 8, 8, 2, 0, 1, 30, .plays = 65536}, "output.plays", "allows 65535"},
        {{OUTPUT_FORMAT_COUNT, 8, 8, 1, 0, 0, 30}, "", "out of range"},
        {{OUTPUT_ZIP, 8, 8, 1, 0, 0, NAN}, "", "out of range"},
    };
    struct limits limits = limits_defaults();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = {0};
        bool ok = output_check(&cases[i].plan, &limits, &err);
        ck_assert_msg(ok == !cases[i].words, "case %zu: %s", i, err.detail);
        ck_assert_msg(
            ok || (strstr(err.detail, cases[i].words) && strcmp(err.field, cases[i].field) == 0),
            "case %zu: %s: %s", i, err.field, err.detail);
    }
}

TEST(a_timeline_keeps_the_order_the_ends_and_the_total) {
    static const double rates[] = {0.5, 12, 24, 29.97, 30, 50, 60, 144, 1000};
    uint64_t seed = 4;
    for (int round = 0; round < 1000; round++) {
        struct output_plan plan = plan_of(OUTPUT_GIF, 1, 1, 1 + below(&seed, 90));
        plan.fps = rates[below(&seed, COUNT_OF(rates))];
        plan.hold = below(&seed, 2) * below(&seed, 300) / 100.0;
        plan.poster = below(&seed, 2);
        struct timeline timeline = timeline_make(&plan, (struct clock_rules){100, 2});
        int posters = plan.poster && plan.frame_count > 1, total = 0, least = INT32_MAX;
        bool ordered = true;
        for (int i = 0; i < timeline.count; i++) {
            total += timeline_delay(&timeline, i);
            least = LESSER(least, timeline_delay(&timeline, i));
            ordered &=
                i <= posters || timeline_frame(&timeline, i) > timeline_frame(&timeline, i - 1);
        }
        ck_assert(ordered && least >= 2);
        ck_assert_int_eq(total, GREATER(lround((plan.frame_count / plan.fps + plan.hold) * 100),
                                        2 + 2 * posters));
        ck_assert_int_eq(timeline_frame(&timeline, timeline.count - 1), plan.frame_count - 1);
        if (posters)
            ck_assert_int_eq(timeline_frame(&timeline, 0), plan.frame_count - 1);
        else if (plan.fps <= 50)
            ck_assert_int_eq(timeline.count, plan.frame_count);
    }
}
