/* A worker that lies, heard by the daemon's parser and encoders. Random bytes would not get past
 * the first check, so the input picks an honest exchange and then says which bytes to change. */
#include "server/pool/message.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { SIDE = 4 };

struct choice {
    uint8_t format, frames, small;
};

struct edit {
    uint8_t where, offset[2], value;
};

static void append_piece(struct packer *packer, const struct output_plan *plan, int step,
                         struct buffer *reply) {
    uint8_t pixels[(SIDE - 1) * 2 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * 37 + step);
    struct frame frame = {SIDE, SIDE, {1, 1, SIDE - 1, 2}, pixels};
    struct buffer piece = {0};
    struct error err;
    if (!packer_pack(packer, plan, &frame, &piece, &err))
        abort();
    buffer_append(reply, &(uint64_t){piece.size}, sizeof(uint64_t));
    buffer_append(reply, piece.data, piece.size);
    buffer_release(&piece);
}

/* The replies to TASK_PREPARE and to a TASK_DRAW of every step. */
static void tell_truth(struct choice choice, struct buffer replies[2]) {
    enum output_format format = choice.format % OUTPUT_FORMAT_COUNT;
    int frames = format == OUTPUT_PNG || format == OUTPUT_JPEG ? 1 : 1 + choice.frames % 3;
    struct output_plan plan = {format, SIDE, SIDE, frames, 0, frames - 1, 30, choice.small % 2};
    struct error err;
    struct packer *packer = packer_create(&err);
    for (int i = 0; i < 2; i++)
        buffer_append(&replies[i], &(struct reply_head){0}, sizeof(struct reply_head));
    buffer_append(&replies[0], &plan, sizeof plan);
    for (int i = 0; i < 2; i++)
        buffer_append(&replies[i], &(struct warnings){1, {"a warning"}}, sizeof(struct warnings));
    int steps = output_step_count(&plan);
    for (int step = 0; step < steps; step++)
        append_piece(packer, &plan, step, &replies[!message_is_one_trip(&plan)]);
    packer_destroy(packer);
}

static void encode(const struct output_plan *plan, struct bytes pieces) {
    struct error err;
    struct buffer out = {0};
    struct encoder *encoder = encoder_create(plan, &err);
    for (struct bytes piece; encoder && message_take_piece(&pieces, &piece);)
        if (!encoder_add(encoder, piece, &out, &err))
            break;
    encoder_destroy(encoder);
    buffer_release(&out);
}

static void hear(const struct buffer replies[2]) {
    struct limits limits = limits_defaults();
    limits.frame_side = 64;
    struct reply prepared, drawn;
    if (!message_parse_reply(buffer_bytes(&replies[0]), &(struct task){TASK_PREPARE}, &limits,
                             &prepared) ||
        prepared.head.failed)
        return;
    struct task draw = {TASK_DRAW, .count = output_step_count(&prepared.plan)};
    if (prepared.piece_count)
        encode(&prepared.plan, prepared.pieces);
    else if (message_parse_reply(buffer_bytes(&replies[1]), &draw, &limits, &drawn))
        encode(&prepared.plan, drawn.pieces);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes input = {data, size};
    struct buffer replies[2] = {0};
    struct choice choice;
    if (!bytes_take(&input, &choice, sizeof choice))
        return 0;
    tell_truth(choice, replies);
    for (struct edit edit; bytes_take(&input, &edit, sizeof edit);) {
        struct buffer *reply = &replies[edit.where & 1];
        size_t offset = (edit.offset[0] + (edit.offset[1] << 8)) % reply->size;
        if (edit.where >= 0xF8)
            reply->size = offset + 1;
        else
            reply->data[edit.where & 2 ? reply->size - 1 - offset : offset] = edit.value;
    }
    hear(replies);
    buffer_release(&replies[0]);
    buffer_release(&replies[1]);
    return 0;
}
