#include "server/pool/message.h"

#include <math.h>
#include <string.h>

#define TERMINATE(text) ((text)[sizeof(text) - 1] = 0)

enum { ONE_TRIP_BYTES = 36 << 20 }; /* a 4K frame */

struct part_head {
    size_t name_size, is_file;
};

bool message_is_one_trip(const struct output_plan *plan) {
    return output_step_count(plan) == 1 && !output_compresses(plan) &&
           output_piece_limit(plan) <= ONE_TRIP_BYTES;
}

static bool carries_request(const struct task *task) {
    return task->kind == TASK_INSPECT || task->kind == TASK_PREPARE;
}

bool message_send_task(const struct channel *channel, const struct task *task,
                       const struct request *request, const struct output_plan *plan,
                       struct bytes pieces) {
    if (!channel_write(channel, task, sizeof *task))
        return false;
    if (task->kind == TASK_ENCODE)
        return channel_write(channel, plan, sizeof *plan) && channel_send(channel, pieces);
    if (!carries_request(task))
        return true;
    bool ok = channel_write(channel, &request->count, sizeof request->count);
    for (size_t i = 0; ok && i < request->count; i++) {
        const struct request_part *part = &request->parts[i];
        struct part_head head = {strlen(part->name), part->is_file};
        ok = channel_write(channel, &head, sizeof head) &&
             channel_write(channel, part->name, head.name_size) &&
             channel_send(channel, buffer_bytes(&part->data));
    }
    return ok;
}

static bool receive_part(const struct channel *channel, struct request *request) {
    struct part_head head;
    struct buffer name = {0};
    struct request_part *part = NULL;
    struct error ignored;
    if (channel_read(channel, &head, sizeof head) && buffer_reserve(&name, head.name_size) &&
        channel_read(channel, name.data, head.name_size)) {
        buffer_commit(&name, head.name_size);
        part = request_add(request, buffer_text(&name), head.is_file, &ignored);
    }
    buffer_release(&name);
    return part && channel_receive(channel, &part->data);
}

bool message_receive_task(const struct channel *channel, struct task *task,
                          struct task_input *input) {
    if (!channel_read(channel, task, sizeof *task))
        return false;
    if (task->kind == TASK_ENCODE)
        return channel_read(channel, &input->plan, sizeof input->plan) &&
               channel_receive(channel, &input->pieces);
    size_t count = 0;
    bool ok = !carries_request(task) || channel_read(channel, &count, sizeof count);
    for (size_t i = 0; ok && i < count; i++)
        ok = receive_part(channel, &input->request);
    return ok;
}

bool message_claim(const struct channel *channel, size_t bytes) {
    struct reply_head head = {.claim = GREATER(bytes, 1)};
    bool granted = false;
    return channel_send(channel, (struct bytes){(const uint8_t *)&head, sizeof head}) &&
           channel_read(channel, &granted, sizeof granted) && granted;
}

size_t message_parse_claim(struct bytes message) {
    struct reply_head head;
    /* Small enough to add to. */
    return bytes_take(&message, &head, sizeof head) ? LESSER(head.claim, SIZE_MAX / 4) : 0;
}

/* A worker may find fault with a job, but not speak for the daemon, as with "unauthorized". */
static void clean_error(struct error *err) {
    static const enum error_code allowed[] = {ERR_BAD_JSON,        ERR_BAD_FORM, ERR_UNKNOWN_KEY,
                                              ERR_BAD_VALUE,       ERR_BAD_FILE, ERR_BAD_SHADER,
                                              ERR_NOTHING_TO_DRAW, ERR_LIMIT};
    enum error_code claimed = err->code;
    err->code = ERR_INTERNAL;
    for (size_t i = 0; i < COUNT_OF(allowed); i++)
        if (claimed == allowed[i])
            err->code = claimed;
    TERMINATE(err->detail);
    TERMINATE(err->field);
    TERMINATE(err->file);
}

void message_clean_greeting(struct greeting *greeting) {
    if (greeting->error.code != ERR_NONE)
        clean_error(&greeting->error);
    TERMINATE(greeting->renderer);
    TERMINATE(greeting->unconfined);
}

size_t message_reply_limit(const struct task *task, const struct output_plan *plan,
                           const struct limits *limits) {
    size_t fixed = sizeof(struct reply) + TASK_BYTES;
    switch (task->kind) {
    case TASK_INSPECT:
        return fixed + 64 * (size_t)limits->shader_bytes;
    case TASK_PREPARE:
        /* The plan is not known yet, but no piece takes this many bytes a pixel. */
        return fixed + 6 * (size_t)limits->frame_pixels;
    case TASK_DRAW:
        return fixed + output_piece_limit(plan);
    case TASK_ENCODE:
        /* It may be the whole file: only the worker's grant of memory bounds it. */
        return SIZE_MAX;
    default:
        return fixed;
    }
}

bool message_take_piece(struct bytes *pieces, struct bytes *piece) {
    uint64_t size;
    return bytes_take(pieces, &size, sizeof size) && bytes_split(pieces, size, piece);
}

static bool take_plan(struct bytes *message, const struct limits *limits, struct reply *reply) {
    struct error ignored;
    return bytes_take(message, &reply->plan, sizeof reply->plan) &&
           output_check(&reply->plan, limits, &ignored);
}

static bool take_warnings(struct bytes *message, struct warnings *warnings) {
    if (!bytes_take(message, warnings, sizeof *warnings) || warnings->count < 0 ||
        warnings->count > WARNINGS_MAX)
        return false;
    for (int i = 0; i < warnings->count; i++)
        TERMINATE(warnings->text[i]);
    return true;
}

static bool has_pieces_for(const struct task *task, const struct reply *reply) {
    switch (task->kind) {
    case TASK_INSPECT:
    case TASK_ENCODE:
        return reply->piece_count == 1;
    case TASK_PREPARE:
        return reply->piece_count == message_is_one_trip(&reply->plan);
    case TASK_DRAW:
        return reply->piece_count >= 1 && reply->piece_count <= task->count;
    default:
        return reply->piece_count == 0;
    }
}

bool message_parse_reply(struct bytes message, const struct task *task, const struct limits *limits,
                         struct reply *reply) {
    *reply = (struct reply){0};
    if (!bytes_take(&message, &reply->head, sizeof reply->head) ||
        !isfinite(reply->head.draw_seconds))
        return false;
    if (reply->head.failed) {
        bool whole = bytes_take(&message, &reply->error, sizeof reply->error);
        clean_error(&reply->error);
        return whole && message.size == 0 && task->kind != TASK_FORGET &&
               task->kind != TASK_WARM_UP;
    }
    if (task->kind == TASK_PREPARE && !take_plan(&message, limits, reply))
        return false;
    bool has_warnings = task->kind == TASK_PREPARE || (task->kind == TASK_DRAW && task->first == 0);
    if (has_warnings && !take_warnings(&message, &reply->warnings))
        return false;
    reply->pieces = message;
    for (struct bytes piece; message.size; reply->piece_count++)
        if (!message_take_piece(&message, &piece))
            return false;
    return has_pieces_for(task, reply);
}
