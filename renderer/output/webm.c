/* VP9 in a WebM. Alpha, if any frame has some, is the luma of a second stream, whose pictures ride
 * along as each block's addition. */
#include "renderer/output/put.h"
#include "renderer/output/vp9.h"

#include <string.h>

/* Matroska's names for its elements. */
enum element {
    EBML = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    DOC_TYPE_VERSION = 0x4287,
    DOC_TYPE_READ_VERSION = 0x4285,
    SEGMENT = 0x18538067,
    INFO = 0x1549A966,
    TIMESTAMP_SCALE = 0x2AD7B1,
    DURATION = 0x4489,
    MUXING_APP = 0x4D80,
    WRITING_APP = 0x5741,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_UID = 0x73C5,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23E383,
    MAX_BLOCK_ADDITION_ID = 0x55EE,
    VIDEO = 0xE0,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    ALPHA_MODE = 0x53C0,
    COLOUR = 0x55B0,
    MATRIX_COEFFICIENTS = 0x55B1,
    RANGE = 0x55B9,
    TRANSFER_CHARACTERISTICS = 0x55BA,
    PRIMARIES = 0x55BB,
    CUES = 0x1C53BB6B,
    CUE_POINT = 0xBB,
    CUE_TIME = 0xB3,
    CUE_TRACK_POSITIONS = 0xB7,
    CUE_TRACK = 0xF7,
    CUE_CLUSTER_POSITION = 0xF1,
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    BLOCK_GROUP = 0xA0,
    BLOCK = 0xA1,
    BLOCK_DURATION = 0x9B,
    REFERENCE_BLOCK = 0xFB,
    BLOCK_ADDITIONS = 0x75A1,
    BLOCK_MORE = 0xA6,
    BLOCK_ADD_ID = 0xEE,
    BLOCK_ADDITIONAL = 0xA5,
};

enum { TICKS = 1000, TRACK = 1, ALPHA_ADDITION = 1, SIZE_BYTES = 5, NUMBER_BYTES = 4 };

struct webm {
    struct vp9 color, alpha;
    struct buffer flat; /* an opaque luma plane, and then a grey one for chroma */
};

static void put_id(struct buffer *out, enum element id) {
    put_big(out, id, 4 - __builtin_clz(id) / 8);
}

/* Whatever is appended until end_element() is its content. Returns where that starts. */
static size_t begin_element(struct buffer *out, enum element id) {
    put_id(out, id);
    put_big(out, 0, SIZE_BYTES);
    return out->size;
}

/* Writes over the `size` bytes before `end`. */
static void set_number(struct buffer *out, size_t end, uint64_t number, int size) {
    for (int i = 1; !out->failed && i <= size; i++, number >>= 8)
        out->data[end - i] = (uint8_t)number;
}

static void end_element(struct buffer *out, size_t start) {
    set_number(out, start, 1ULL << 7 * SIZE_BYTES | (out->size - start), SIZE_BYTES);
}

static void put_number(struct buffer *out, enum element id, int64_t number) {
    int size = number > UINT32_MAX ? 8 : NUMBER_BYTES;
    put_id(out, id);
    put_big(out, 0x80 | size, 1);
    put_big(out, number, size);
}

static void put_bytes(struct buffer *out, enum element id, struct bytes bytes) {
    size_t start = begin_element(out, id);
    buffer_append(out, bytes.data, bytes.size);
    end_element(out, start);
}

static void put_text(struct buffer *out, enum element id, const char *text) {
    put_bytes(out, id, (struct bytes){(const uint8_t *)text, strlen(text)});
}

static void put_info(const struct output_plan *plan, struct buffer *out) {
    double ticks = (double)video_ticks(plan, video_picture_count(plan), TICKS);
    uint64_t bits;
    memcpy(&bits, &ticks, sizeof bits);
    size_t info = begin_element(out, INFO);
    put_number(out, TIMESTAMP_SCALE, 1000000000 / TICKS);
    put_number(out, DURATION, (int64_t)bits);
    put_text(out, MUXING_APP, "inkshade");
    put_text(out, WRITING_APP, "inkshade");
    end_element(out, info);
}

static void put_tracks(const struct output_plan *plan, bool has_alpha, struct buffer *out) {
    enum { IS_VIDEO = 1, BT709 = 1, LIMITED = 1 };
    size_t tracks = begin_element(out, TRACKS), entry = begin_element(out, TRACK_ENTRY);
    put_number(out, TRACK_NUMBER, TRACK);
    put_number(out, TRACK_UID, TRACK);
    put_number(out, TRACK_TYPE, IS_VIDEO);
    put_text(out, CODEC_ID, "V_VP9");
    put_number(out, DEFAULT_DURATION, llround(1e9 / plan->fps));
    put_number(out, MAX_BLOCK_ADDITION_ID, has_alpha ? ALPHA_ADDITION : 0);
    size_t video = begin_element(out, VIDEO);
    put_number(out, PIXEL_WIDTH, yuv_side(plan->width));
    put_number(out, PIXEL_HEIGHT, yuv_side(plan->height));
    put_number(out, ALPHA_MODE, has_alpha);
    size_t colour = begin_element(out, COLOUR);
    put_number(out, MATRIX_COEFFICIENTS, BT709);
    put_number(out, RANGE, LIMITED);
    put_number(out, TRANSFER_CHARACTERISTICS, BT709);
    put_number(out, PRIMARIES, BT709);
    end_element(out, colour);
    end_element(out, video);
    end_element(out, entry);
    end_element(out, tracks);
}

/* One for each key picture, all of one size, which is returned. Each ends with its cluster's
 * place, which is left 0. */
static size_t put_cue_points(const struct output_plan *plan, struct buffer *out) {
    size_t size = 0;
    for (int i = 0; i < plan->frame_count; i++) {
        if (!video_is_key(plan, i))
            continue;
        size_t before = out->size, point = begin_element(out, CUE_POINT);
        put_number(out, CUE_TIME, video_ticks(plan, i, TICKS));
        size_t positions = begin_element(out, CUE_TRACK_POSITIONS);
        put_number(out, CUE_TRACK, TRACK);
        put_number(out, CUE_CLUSTER_POSITION, 0);
        end_element(out, positions);
        end_element(out, point);
        size = out->size - before;
    }
    return size;
}

static void put_block(const struct encoder *encoder, int picture, int64_t cluster_time,
                      struct buffer *out) {
    const struct output_plan *plan = &encoder->plan;
    const struct webm *webm = encoder->state;
    struct bytes color = track_picture(&webm->color.track, picture);
    int64_t time = video_ticks(plan, picture, TICKS);
    size_t group = begin_element(out, BLOCK_GROUP), block = begin_element(out, BLOCK);
    put_big(out, 0x80 | TRACK, 1);
    put_big(out, time - cluster_time, 2);
    put_big(out, 0, 1); /* flags */
    buffer_append(out, color.data, color.size);
    end_element(out, block);
    if (track_count(&webm->alpha.track)) {
        size_t additions = begin_element(out, BLOCK_ADDITIONS),
               more = begin_element(out, BLOCK_MORE);
        put_number(out, BLOCK_ADD_ID, ALPHA_ADDITION);
        put_bytes(out, BLOCK_ADDITIONAL, track_picture(&webm->alpha.track, picture));
        end_element(out, more);
        end_element(out, additions);
    }
    put_number(out, BLOCK_DURATION, video_ticks(plan, picture + 1, TICKS) - time);
    if (!video_is_key(plan, picture))
        put_number(out, REFERENCE_BLOCK, video_ticks(plan, picture - 1, TICKS) - time);
    end_element(out, group);
}

/* It ends at the next key picture, or where a block's time would not fit. Returns that picture. */
static int put_cluster(const struct encoder *encoder, int picture, struct buffer *out) {
    const struct output_plan *plan = &encoder->plan;
    int64_t time = video_ticks(plan, picture, TICKS);
    size_t cluster = begin_element(out, CLUSTER);
    put_number(out, TIMESTAMP, time);
    do
        put_block(encoder, picture++, time, out);
    while (picture < video_picture_count(plan) && !video_is_key(plan, picture) &&
           video_ticks(plan, picture, TICKS) - time <= INT16_MAX);
    end_element(out, cluster);
    return picture;
}

static void put_file(const struct encoder *encoder, struct buffer *out) {
    const struct output_plan *plan = &encoder->plan;
    const struct webm *webm = encoder->state;
    size_t head = begin_element(out, EBML);
    put_text(out, DOC_TYPE, "webm");
    put_number(out, DOC_TYPE_VERSION, 4);
    put_number(out, DOC_TYPE_READ_VERSION, 2);
    end_element(out, head);

    size_t segment = begin_element(out, SEGMENT);
    put_info(plan, out);
    put_tracks(plan, track_count(&webm->alpha.track) > 0, out);
    size_t cue_end = begin_element(out, CUES), cue_size = put_cue_points(plan, out);
    end_element(out, cue_end);
    for (int picture = 0; picture < video_picture_count(plan);) {
        if (video_is_key(plan, picture))
            set_number(out, cue_end += cue_size, out->size - segment, NUMBER_BYTES);
        picture = put_cluster(encoder, picture, out);
    }
    end_element(out, segment);
}

/* Brings the alpha's track up to the colour's. Pictures before the first with alpha were opaque. */
static bool encode_alpha(struct webm *webm, const struct output_plan *plan, const struct yuv *yuv,
                         struct error *err) {
    size_t area = (size_t)yuv->width * yuv->height;
    if (!webm->flat.data) {
        uint8_t *flat = buffer_reserve(&webm->flat, area + area / 4);
        if (!flat)
            return fail_memory(err);
        memset(flat, 255, area);
        memset(flat + area, 128, area / 4);
    }
    const uint8_t *opaque = webm->flat.data, *grey = opaque + area;
    for (int behind;
         (behind = track_count(&webm->color.track) - track_count(&webm->alpha.track));) {
        struct yuv alpha = {yuv->width, yuv->height,
                            behind == 1 && yuv->alpha ? yuv->alpha : opaque, grey, grey};
        if (!vp9_encode(&webm->alpha, plan, &alpha, err))
            return false;
    }
    return true;
}

static bool webm_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                     struct error *err) {
    struct webm *webm = encoder->state;
    struct yuv yuv;
    if (!yuv_unpack(&encoder->plan, piece, &yuv, err))
        return false;
    bool has_alpha = yuv.alpha || track_count(&webm->alpha.track);
    while (track_count(&webm->color.track) < video_step_end(encoder))
        if (!vp9_encode(&webm->color, &encoder->plan, &yuv, err) ||
            (has_alpha && !encode_alpha(webm, &encoder->plan, &yuv, err)))
            return false;
    if (encoder_at_last_step(encoder))
        put_file(encoder, out);
    return true;
}

static void webm_release(void *state) {
    struct webm *webm = state;
    vp9_release(&webm->color);
    vp9_release(&webm->alpha);
    buffer_release(&webm->flat);
}

const struct format format_webm = {
    .mime_type = "video/webm",
    .extension = "webm",
    .check = video_check,
    .pack = yuv_pack_with_alpha,
    .add = webm_add,
    .encoder_bytes = 80,
    .state_size = sizeof(struct webm),
    .release = webm_release,
};
