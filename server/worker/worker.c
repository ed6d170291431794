#include "server/worker/worker.h"

#include "api/render.h"
#include "server/clock.h"
#include "server/pool/message.h"
#include "server/worker/sandbox.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { IDLE_MILLISECONDS = 1000 };

struct prepared {
    uint64_t job;
    struct render *render; /* NULL in a free slot */
};

struct worker {
    struct channel channel;
    struct settings settings;
    struct device *device;
    struct studio *studio;
    struct prepared prepared[WORKER_RENDERS];
    struct reply_head head;
    struct buffer reply;
};

static void drop(struct prepared *slot) {
    render_destroy(slot->render);
    *slot = (struct prepared){0};
}

/* `keep` has WORKER_RENDERS jobs, or is NULL. */
static void drop_all_but(struct worker *worker, const uint64_t *keep) {
    for (struct prepared *slot = worker->prepared; slot < worker->prepared + WORKER_RENDERS;
         slot++) {
        bool kept = false;
        for (int i = 0; keep && i < WORKER_RENDERS; i++)
            kept |= keep[i] == slot->job;
        if (slot->render && !kept)
            drop(slot);
    }
}

/* Job 0 finds a free slot. */
static struct prepared *find_slot(struct worker *worker, uint64_t job) {
    for (int i = 0; i < WORKER_RENDERS; i++)
        if (worker->prepared[i].job == job)
            return &worker->prepared[i];
    return NULL;
}

/* One job must not run out of memory because others are kept. */
static void make_room(struct worker *worker) {
    bool keeps_any = false;
    for (int i = 0; i < WORKER_RENDERS; i++)
        keeps_any |= worker->prepared[i].render != NULL;
    if (!keeps_any)
        return;
    struct mallinfo2 heap = mallinfo2();
    if (heap.uordblks + heap.hblkhd > (size_t)worker->settings.memory / 4) {
        drop_all_but(worker, NULL);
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

static bool draw(struct worker *worker, struct render *render, int first, int count,
                 struct error *err) {
    struct buffer *reply = &worker->reply;
    double started = clock_now();
    for (int step = first; step < first + count; step++) {
        size_t start = begin_piece(reply);
        if (!render_step(render, step, reply, err) || !end_piece(reply, start, err))
            return false;
        worker->head.draw_seconds = clock_now() - started;
        if (reply->size >= TASK_BYTES || worker->head.draw_seconds > 2 * TASK_SECONDS)
            break;
    }
    return true;
}

static bool tell_plan(struct worker *worker, struct render *render, struct error *err) {
    struct buffer *reply = &worker->reply;
    const struct output_plan *plan = render_plan(render);
    buffer_append(reply, plan, sizeof *plan);
    size_t warnings_at = reply->size;
    if (!buffer_append(reply, &(struct warnings){0}, sizeof(struct warnings)))
        return fail_memory(err);
    if (output_step_count(plan) == 1 && !draw(worker, render, 0, 1, err))
        return false;
    /* Last, since drawing a still may add one. */
    memcpy(reply->data + warnings_at, render_warnings(render), sizeof(struct warnings));
    return true;
}

static bool prepare(struct worker *worker, const struct task *task, const struct request *request,
                    struct error *err) {
    make_room(worker);
    struct prepared *slot = find_slot(worker, 0);
    if (!slot)
        return fail(err, ERR_INTERNAL, "the worker was given more jobs than it can keep");
    struct render *render = render_prepare(worker->studio, request, err);
    if (!render)
        return false;
    *slot = (struct prepared){task->job, render};
    if (task->kind == TASK_INSPECT) {
        size_t start = begin_piece(&worker->reply);
        return render_inspect(render, &worker->reply, err) && end_piece(&worker->reply, start, err);
    }
    return tell_plan(worker, render, err);
}

static bool perform(struct worker *worker, const struct task *task, const struct request *request,
                    struct error *err) {
    if (task->kind == TASK_FORGET)
        return true;
    if (task->kind != TASK_DRAW)
        return prepare(worker, task, request, err);
    struct prepared *slot = find_slot(worker, task->job);
    return slot ? draw(worker, slot->render, task->first, task->count, err)
                : fail(err, ERR_INTERNAL, "the worker was asked to draw a job that it lacks");
}

static bool answer(struct worker *worker, const struct task *task, const struct request *request) {
    struct buffer *reply = &worker->reply;
    struct error err = {0};
    drop_all_but(worker, task->keep);
    worker->head = (struct reply_head){0};
    buffer_clear(reply);
    buffer_append(reply, &worker->head, sizeof worker->head);
    if (!perform(worker, task, request, &err)) {
        worker->head.failed = true;
        buffer_clear(reply);
        buffer_append(reply, &worker->head, sizeof worker->head);
        buffer_append(reply, &err, sizeof err);
    }
    if (reply->failed)
        return false;
    memcpy(reply->data, &worker->head, sizeof worker->head);
    bool sent = channel_send(&worker->channel, buffer_bytes(reply));

    /* After the reply, so that the client does not wait for it. */
    struct prepared *slot = task->kind == TASK_FORGET ? NULL : find_slot(worker, task->job);
    if (slot && (task->kind == TASK_INSPECT || worker->head.failed ||
                 output_step_count(render_plan(slot->render)) == 1))
        drop(slot);
    return sent;
}

/* Freed memory is kept while tasks keep coming, and given back when they stop. */
static void await_task(struct worker *worker) {
    if (poll(&(struct pollfd){WORKER_FD, POLLIN}, 1, IDLE_MILLISECONDS) == 0) {
        studio_rest(worker->studio, 20 << 20);
        buffer_release(&worker->reply);
        malloc_trim(0);
    }
}

static void serve_tasks(struct worker *worker) {
    for (bool open = true; open;) {
        struct task task;
        struct request request = {0};
        await_task(worker);
        open = message_receive_task(&worker->channel, &task, &request) &&
               answer(worker, &task, &request);
        request_release(&request);
    }
}

static bool start(struct worker *worker, struct greeting *greeting) {
    struct error *err = &greeting->error;
    bool has_landlock = sandbox_limit_files(worker->settings.device != DEVICE_CPU);
    worker->device = device_open(worker->settings.device, err);
    if (!worker->device)
        return false;
    bool on_gpu = !device_is_software(worker->device);
    if (!sandbox_limit_resources(worker->settings.memory, on_gpu, err))
        return false;
    bool has_seccomp = sandbox_limit_calls(on_gpu);
    snprintf(greeting->unconfined, sizeof greeting->unconfined, "%s%s%s",
             has_landlock ? "" : "Landlock", has_landlock || has_seccomp ? "" : " and ",
             has_seccomp ? "" : "seccomp");
    snprintf(greeting->renderer, sizeof greeting->renderer, "%s", device_name(worker->device));
    worker->studio = studio_create(&worker->settings.limits, err);
    if (worker->studio)
        *err = (struct error){0};
    return worker->studio != NULL;
}

int worker_run(void) {
    struct worker worker = {.channel = {.fd = WORKER_FD}};
    struct greeting greeting = {0};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "inkshade");
    /* Frame-sized blocks come from the heap, so that their pages are not faulted in each time. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    if (!channel_read(&worker.channel, &worker.settings, sizeof worker.settings)) {
        fputs("inkshade: workers are started by `inkshade serve` and `inkshade render`\n", stderr);
        return EXIT_FAILURE;
    }
    bool started = start(&worker, &greeting);
    if (channel_write(&worker.channel, &greeting, sizeof greeting) && started)
        serve_tasks(&worker);
    drop_all_but(&worker, NULL);
    buffer_release(&worker.reply);
    studio_destroy(worker.studio);
#ifdef __SANITIZE_ADDRESS__
    /* In place of the check at exit: once Mesa is unloaded, what its globals held looks leaked. */
    __lsan_do_leak_check();
#endif
    device_close(worker.device);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
