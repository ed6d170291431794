#include "server/worker/tasks.h"

#include "api/warm_up.h"
#include "server/clock.h"
#include "server/pool/folder_message.h"

#include <malloc.h>
#include <string.h>

/* One job must not pass --max-worker-memory because others are kept. */
static void make_room(struct worker *worker) {
    if (!kept_other_render(&worker->store.jobs, 0))
        return;
    struct mallinfo2 heap = mallinfo2();
    if (heap.uordblks + heap.hblkhd > (size_t)worker->settings.memory / 4) {
        store_drop_renders(&worker->store);
        worker->head.dropped_others = true;
    }
}

/* Returns where the piece starts, after room for its size. */
static size_t begin_piece(struct buffer *reply) {
    buffer_append(reply, &(uint64_t){0}, sizeof(uint64_t));
    return reply->size;
}

static bool end_piece(struct buffer *reply, size_t start, struct error *err) {
    if (reply->failed)
        return fail_memory(err);
    uint64_t size = reply->size - start;
    memcpy(reply->data + start - sizeof size, &size, sizeof size);
    return true;
}

/* Appends the warnings, which drawing may add to, and then the pieces. */
static bool draw(struct worker *worker, struct render *render, int first, int count,
                 struct error *err) {
    struct buffer *reply = &worker->reply;
    size_t warnings_at = reply->size;
    if (first == 0 && !buffer_append(reply, &(struct warnings){0}, sizeof(struct warnings)))
        return fail_memory(err);
    double started = clock_now();
    for (int step = first; step < first + count; step++) {
        size_t start = begin_piece(reply);
        if (!render_step(render, step, reply, err) || !end_piece(reply, start, err))
            return false;
        worker->head.draw_seconds = clock_now() - started;
        if (reply->size >= TASK_BYTES || worker->head.draw_seconds > 2 * TASK_SECONDS)
            break;
    }
    if (first == 0)
        memcpy(reply->data + warnings_at, render_warnings(render), sizeof(struct warnings));
    return true;
}

static bool prepare(struct worker *worker, const struct task *task, const struct request *request,
                    struct error *err) {
    make_room(worker);
    struct folder_source source = folder_message_source(&worker->channel);
    struct request whole = *request;
    whole.source = task->has_folder ? &source : NULL;
    whole.is_inspected = task->kind == TASK_INSPECT;
    struct render *render = render_prepare(worker->context, &whole, err);
    if (!render || !store_put_render(&worker->store, task->job, render, err))
        return false;
    if (task->kind == TASK_INSPECT) {
        size_t start = begin_piece(&worker->reply);
        return render_inspect(render, &worker->reply, err) && end_piece(&worker->reply, start, err);
    }
    const struct output_plan *plan = render_plan(render);
    buffer_append(&worker->reply, plan, sizeof *plan);
    return draw(worker, render, 0, message_is_one_trip(plan), err);
}

static bool encode(struct worker *worker, const struct task *task, const struct task_input *input,
                   struct error *err) {
    struct encoder *encoder = task->first == 0 ? encoder_create(&input->plan, err)
                                               : store_encoder(&worker->store, task->job);
    if (task->first == 0 &&
        (!encoder || !store_put_encoder(&worker->store, task->job, encoder, err)))
        return false;
    if (!encoder)
        return fail(err, ERR_INTERNAL, "the worker was asked to encode a job that it lacks");
    size_t start = begin_piece(&worker->reply);
    for (struct bytes pieces = buffer_bytes(&input->pieces), piece;
         message_take_piece(&pieces, &piece);)
        if (!encoder_add(encoder, piece, &worker->reply, err))
            return false;
    return end_piece(&worker->reply, start, err);
}

bool tasks_perform(struct worker *worker, const struct task *task, const struct task_input *input,
                   struct error *err) {
    if (task->kind == TASK_FORGET)
        return true;
    if (task->kind == TASK_WARM_UP) {
        /* The server's limits may refuse it, and then no job needs its program either. */
        (void)warm_up(worker->context, task->first, err);
        return true;
    }
    if (task->kind == TASK_ENCODE)
        return encode(worker, task, input, err);
    if (task->kind != TASK_DRAW)
        return prepare(worker, task, &input->request, err);
    struct render *render = store_render(&worker->store, task->job);
    return render ? draw(worker, render, task->first, task->count, err)
                  : fail(err, ERR_INTERNAL, "the worker was asked to draw a job that it lacks");
}
