/* H.264 in an MP4 (ISO/IEC 14496-12): one track, its index first, and all pictures in one chunk. */
#include "renderer/output/h264.h"
#include "renderer/output/put.h"

#include <endian.h>
#include <string.h>

enum { TICKS = 90000, ONE = 1 << 16, BT709 = 1 };

/* Whatever is appended until end_box() is the box's content. Returns its start. */
static size_t begin_box(struct buffer *out, const char *type) {
    size_t start = out->size;
    put_big(out, 0, 4);
    buffer_append_text(out, type);
    return start;
}

/* One that opens with a version, here always 0, and flags. */
static size_t begin_full_box(struct buffer *out, const char *type, int flags) {
    size_t start = begin_box(out, type);
    put_big(out, flags, 4);
    return start;
}

static void set_number(struct buffer *out, size_t at, size_t number) {
    if (!out->failed)
        memcpy(out->data + at, &(uint32_t){htobe32(number)}, 4);
}

static void end_box(struct buffer *out, size_t start) {
    set_number(out, start, out->size - start);
}

static void put_words(struct buffer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_big(out, words[i], 4);
}

#define PUT_WORDS(out, ...)                                                                        \
    put_words(out, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

/* A full box that is all 32-bit words. */
#define PUT_BOX(out, type, flags, ...)                                                             \
    do {                                                                                           \
        size_t start = begin_full_box(out, type, flags);                                           \
        PUT_WORDS(out, __VA_ARGS__);                                                               \
        end_box(out, start);                                                                       \
    } while (false)

#define IDENTITY ONE, 0, 0, 0, ONE, 0, 0, 0, 1 << 30

static void put_codec_settings(const struct h264 *h264, struct buffer *out) {
    size_t box = begin_box(out, "avcC");
    put_big(out, 1, 1);                                 /* version */
    buffer_append(out, h264->sequence_set.data + 1, 3); /* profile, constraints, level */
    put_big(out, 0xff, 1);                              /* sizes have 4 bytes */
    put_big(out, 0xe1, 1);                              /* one sequence set */
    put_big(out, h264->sequence_set.size, 2);
    buffer_append(out, h264->sequence_set.data, h264->sequence_set.size);
    put_big(out, 1, 1); /* one picture set */
    put_big(out, h264->picture_set.size, 2);
    buffer_append(out, h264->picture_set.data, h264->picture_set.size);
    end_box(out, box);

    box = begin_box(out, "colrnclx");
    for (int i = 0; i < 3; i++)
        put_big(out, BT709, 2); /* primaries, transfer, matrix */
    put_big(out, 0, 1);         /* limited range */
    end_box(out, box);
}

static void put_description(const struct h264 *h264, const struct output_plan *plan,
                            struct buffer *out) {
    size_t list = begin_full_box(out, "stsd", 0);
    put_big(out, 1, 4);
    size_t entry = begin_box(out, "avc1");
    PUT_WORDS(out, 0, 1, 0, 0, 0, 0); /* the data is in the first place listed: this file */
    put_big(out, yuv_side(plan->width), 2);
    put_big(out, yuv_side(plan->height), 2);
    PUT_WORDS(out, 72 * ONE, 72 * ONE, 0);  /* dots an inch */
    put_big(out, 1, 2);                     /* pictures in a sample */
    PUT_WORDS(out, 0, 0, 0, 0, 0, 0, 0, 0); /* the codec's name */
    PUT_WORDS(out, 24 << 16 | 0xffff);      /* colour, with no table */
    put_codec_settings(h264, out);
    end_box(out, entry);
    end_box(out, list);
}

static int64_t duration_of(const struct output_plan *plan, int picture) {
    return video_ticks(plan, picture + 1, TICKS) - video_ticks(plan, picture, TICKS);
}

static void put_durations(const struct output_plan *plan, struct buffer *out) {
    size_t box = begin_full_box(out, "stts", 0), count_at = out->size, runs = 0;
    put_big(out, 0, 4);
    for (int first = 0, end = 0, count = video_picture_count(plan); first < count;
         first = end, runs++) {
        while (end < count && duration_of(plan, end) == duration_of(plan, first))
            end++;
        PUT_WORDS(out, end - first, duration_of(plan, first));
    }
    set_number(out, count_at, runs);
    end_box(out, box);
}

static void put_keys(const struct output_plan *plan, struct buffer *out) {
    size_t box = begin_full_box(out, "stss", 0), count_at = out->size;
    put_big(out, 0, 4);
    for (int i = 0; i < plan->frame_count; i++)
        if (video_is_key(plan, i))
            put_big(out, i + 1, 4);
    set_number(out, count_at, (out->size - count_at) / 4 - 1);
    end_box(out, box);
}

/* Ends with the place of the pictures, which is left 0. */
static void put_sample_table(const struct h264 *h264, const struct output_plan *plan,
                             struct buffer *out) {
    int count = track_count(&h264->track);
    size_t table = begin_box(out, "stbl");
    put_description(h264, plan, out);
    put_durations(plan, out);
    put_keys(plan, out);
    PUT_BOX(out, "stsc", 0, 1, 1, count, 1);
    size_t sizes = begin_full_box(out, "stsz", 0);
    PUT_WORDS(out, 0, count);
    for (int i = 0; i < count; i++)
        put_big(out, track_picture(&h264->track, i).size, 4);
    end_box(out, sizes);
    PUT_BOX(out, "stco", 0, 1, 0);
    end_box(out, table);
}

static void put_media(const struct h264 *h264, const struct output_plan *plan, uint32_t duration,
                      struct buffer *out) {
    enum { NO_LANGUAGE = 0x55c4, VIDEO = 0x76696465, URL = 0x75726c20, IN_THIS_FILE = 1 };
    size_t media = begin_box(out, "mdia");
    PUT_BOX(out, "mdhd", 0, 0, 0, TICKS, duration, NO_LANGUAGE << 16);
    PUT_BOX(out, "hdlr", 0, 0, VIDEO, 0, 0, 0, 0);
    size_t information = begin_box(out, "minf");
    PUT_BOX(out, "vmhd", 1, 0, 0);
    size_t places = begin_box(out, "dinf");
    PUT_BOX(out, "dref", 0, 1, 12, URL, IN_THIS_FILE);
    end_box(out, places);
    put_sample_table(h264, plan, out);
    end_box(out, information);
    end_box(out, media);
}

static void put_file(const struct h264 *h264, const struct output_plan *plan, struct buffer *out) {
    enum { TRACK = 1, ENABLED_IN_MOVIE = 3, FULL_VOLUME = 1 << 24 };
    uint32_t duration = (uint32_t)video_ticks(plan, video_picture_count(plan), TICKS);
    size_t file = begin_box(out, "ftypisom");
    put_big(out, 0, 4);
    buffer_append_text(out, "isomavc1mp41");
    end_box(out, file);

    size_t movie = begin_box(out, "moov");
    PUT_BOX(out, "mvhd", 0, 0, 0, TICKS, duration, ONE, FULL_VOLUME, 0, 0, IDENTITY, 0, 0, 0, 0, 0,
            0, TRACK + 1);
    size_t track = begin_box(out, "trak");
    PUT_BOX(out, "tkhd", ENABLED_IN_MOVIE, 0, 0, TRACK, 0, duration, 0, 0, 0, 0, IDENTITY,
            yuv_side(plan->width) * ONE, yuv_side(plan->height) * ONE);
    put_media(h264, plan, duration, out);
    end_box(out, track);
    end_box(out, movie);

    size_t data = begin_box(out, "mdat");
    set_number(out, data - 4, out->size - file);
    buffer_append(out, h264->track.data.data, h264->track.data.size);
    end_box(out, data);
}

static bool mp4_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    struct h264 *h264 = encoder->state;
    struct yuv yuv;
    if (!yuv_unpack(&encoder->plan, piece, &yuv, err))
        return false;
    while (track_count(&h264->track) < video_step_end(encoder))
        if (!h264_encode(h264, &encoder->plan, &yuv, err))
            return false;
    if (encoder_at_last_step(encoder))
        put_file(h264, &encoder->plan, out);
    return true;
}

static void mp4_release(void *state) {
    h264_release(state);
}

const struct format format_mp4 = {
    .mime_type = "video/mp4",
    .extension = "mp4",
    .check = video_check,
    .pack = yuv_pack_opaque,
    .add = mp4_add,
    .encoder_bytes = 16,
    .state_size = sizeof(struct h264),
    .release = mp4_release,
};
