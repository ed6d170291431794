#include "server/worker/worker.h"

#include "renderer/base/memory.h"
#include "renderer/gl/llvm.h"
#include "renderer/gl/target.h"
#include "server/worker/sandbox.h"
#include "server/worker/tasks.h"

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

enum { IDLE_MILLISECONDS = 1000, LONG_IDLE_MILLISECONDS = 15000, IDLE_CACHE_BYTES = 20 << 20 };

static bool ask_daemon(void *context, size_t bytes) {
    struct worker *worker = context;
    worker->refused = worker->refused || !message_claim(&worker->channel, bytes);
    return !worker->refused;
}

/* A driver holds on to the last target that it drew into, even once that is deleted. */
static void displace_last_target(void) {
    struct target target;
    struct error ignored;
    if (target_create(&target, (struct target_shape){1, 1, GL_RGBA8}, &ignored)) {
        glClear(GL_COLOR_BUFFER_BIT);
        glFinish();
    }
    target_release(&target);
}

static void return_free_memory(struct worker *worker) {
    displace_last_target();
    buffer_release(&worker->reply);
    malloc_trim(0);
}

/* Gives back all but its encoders. After a refusal, that includes whatever was left half made. */
static bool trim(struct worker *worker) {
    struct error ignored;
    store_drop_renders(&worker->store);
    render_context_destroy(worker->context);
    return_free_memory(worker);
    worker->context = render_context_create(&worker->settings.limits, &ignored);
    return worker->context != NULL;
}

static void begin_reply(struct worker *worker) {
    buffer_clear(&worker->reply);
    buffer_append(&worker->reply, &worker->head, sizeof worker->head);
}

static bool perform_within_budget(struct worker *worker, const struct task *task,
                                  const struct task_input *input, struct error *err) {
    worker->refused = false;
    memory_set_asker(ask_daemon, worker);
    /* The daemon holds the reply twice: as it came, and as its reader gets it. */
    bool ok = tasks_perform(worker, task, input, err) && memory_claim(2 * worker->reply.size, err);
    memory_set_asker(NULL, NULL);
    return worker->refused ? fail_memory(err) : ok;
}

static bool answer(struct worker *worker, const struct task *task, const struct task_input *input) {
    struct buffer *reply = &worker->reply;
    struct error err = {0};
    store_keep(&worker->store, &task->keep);
    if (task->trim && !trim(worker))
        return false;
    worker->head = (struct reply_head){0};
    begin_reply(worker);
    if (!perform_within_budget(worker, task, input, &err)) {
        if (task->kind == TASK_ENCODE)
            store_put_encoder(&worker->store, task->job, NULL, &err);
        if (worker->refused && !trim(worker))
            return false;
        worker->head.failed = true;
        begin_reply(worker);
        buffer_append(reply, &err, sizeof err);
    }
    if (reply->failed)
        return false;
    memcpy(reply->data, &worker->head, sizeof worker->head);
    bool sent = channel_send(&worker->channel, buffer_bytes(reply));

    /* After the reply, so that the client does not wait for it. */
    struct render *render = store_render(&worker->store, task->job);
    if (render && (task->kind == TASK_INSPECT || worker->head.failed ||
                   message_is_one_trip(render_plan(render))))
        store_put_render(&worker->store, task->job, NULL, &err);
    return sent;
}

static bool rests_after(struct worker *worker, int milliseconds, size_t cache_bytes) {
    if (poll(&(struct pollfd){WORKER_FD, POLLIN}, 1, milliseconds) != 0)
        return false;
    render_context_rest(worker->context, cache_bytes);
    return_free_memory(worker);
    return true;
}

/* Freed memory is kept while tasks keep coming, and given back when they stop; the cache, later. */
static void await_task(struct worker *worker) {
    size_t cache_bytes = worker->settings.limits.cache_bytes;
    if (rests_after(worker, IDLE_MILLISECONDS, cache_bytes))
        rests_after(worker, LONG_IDLE_MILLISECONDS, LESSER(cache_bytes, IDLE_CACHE_BYTES));
}

static void serve_tasks(struct worker *worker) {
    for (bool open = true; open;) {
        struct task task;
        struct task_input input = {0};
        await_task(worker);
        open = message_receive_task(&worker->channel, &task, &input) &&
               answer(worker, &task, &input) && !gl_was_reset();
        request_release(&input.request);
        buffer_release(&input.pieces);
    }
}

static bool start(struct worker *worker, struct greeting *greeting) {
    struct error *err = &greeting->error;
    bool has_landlock = sandbox_limit_files(worker->settings.device != DEVICE_CPU);
    worker->device = device_open(worker->settings.device, err);
    if (!worker->device)
        return false;
    bool on_gpu = !device_is_software(worker->device);
    if (!on_gpu)
        llvm_skip_slow_passes();
    if (!sandbox_limit_resources(worker->settings.memory, on_gpu, err))
        return false;
    bool has_seccomp = sandbox_limit_calls(on_gpu);
    snprintf(greeting->unconfined, sizeof greeting->unconfined, "%s%s%s",
             has_landlock ? "" : "Landlock", has_landlock || has_seccomp ? "" : " and ",
             has_seccomp ? "" : "seccomp");
    snprintf(greeting->renderer, sizeof greeting->renderer, "%s", device_name(worker->device));
    worker->context = render_context_create(&worker->settings.limits, err);
    if (worker->context)
        *err = (struct error){0};
    return worker->context != NULL;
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
    store_keep(&worker.store, &(struct kept_jobs){0});
    buffer_release(&worker.reply);
    render_context_destroy(worker.context);
#ifdef __SANITIZE_ADDRESS__
    /* In place of the check at exit: once Mesa is unloaded, what its globals held looks leaked. */
    __lsan_do_leak_check();
#endif
    device_close(worker.device);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
