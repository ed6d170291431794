#include "server/http/serve.h"

#include "server/clock.h"
#include "server/folder.h"
#include "server/http/http.h"
#include "server/http/template_routes.h"
#include "server/log.h"
#include "server/log_queue.h"
#include "server/version.h"

#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct timespec idle_tick = {.tv_sec = 1}, drain_tick = {.tv_nsec = 5000000};

/* A connection may take two descriptors, which the usual soft limit of 1,024 does not allow. */
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/* Meanwhile, gives freed memory back whenever requests have stopped coming. */
static void await_signal(struct service *service, const sigset_t *signals) {
    unsigned seen = 0, trimmed = 0;
    while (sigtimedwait(signals, NULL, &idle_tick) < 0) {
        unsigned ended = service->ended_exchanges;
        if (ended == seen && ended != trimmed) {
            malloc_trim(0);
            trimmed = ended;
        }
        seen = ended;
    }
}

/* False if the time ran out, or another signal came. */
static bool await_exchanges(struct service *service, const sigset_t *signals, double seconds) {
    double until = clock_now() + seconds;
    while (service->open_exchanges)
        if (clock_now() >= until || sigtimedwait(signals, NULL, &drain_tick) > 0)
            return false;
    return true;
}

static void drain(struct service *service, const sigset_t *signals) {
    service->draining = true;
    log_message(LOG_INFO, "draining for up to %g s", service->options->grace);
    if (!await_exchanges(service, signals, service->options->grace))
        log_message(LOG_WARNING, "cutting %d requests short", service->open_exchanges);
    struct error err;
    error_set(&err, ERR_DRAINING, "this server shut down before the job was done; try again");
    pool_abort(service->pool, &err);
    /* Long enough to tell their clients. */
    await_exchanges(service, signals, 0.5);
}

static void announce(const struct service *service, const struct listener *listener) {
    if (!listener->is_loopback && !service->access.has_key)
        log_message(LOG_WARNING,
                    "listening beyond loopback with no API key: whoever reaches %s can run jobs; "
                    "set --api-key-file",
                    listener->address);
    log_message(LOG_INFO, "inkshade %s is serving on http://%s with %d workers on %s, in %d MiB",
                INKSHADE_VERSION, listener->address, (int)service->options->workers,
                pool_greeting(service->pool)->renderer, (int)(service->options->memory >> 20));
}

static bool check_options(const struct options *options, struct error *err) {
    if (*options->operands)
        return fail(err, ERR_BAD_VALUE, "serve takes only flags, not \"%s\"; see inkshade --help",
                    *options->operands);
    if (options->library &&
        !folder_check((struct folder){options->library, .is_sealed = true}, err))
        return false;
    return options->max_body <= options->max_upload_memory ||
           fail(err, ERR_BAD_VALUE, "--max-upload-memory must be at least --max-body");
}

bool serve_run(const struct options *options, struct error *err) {
    struct service service = {.options = options};
    struct listener listener;
    if (!check_options(options, err) || !access_load(&service.access, options, err) ||
        !socket_listen(options->listen, &listener, err))
        return false;

    /* Blocked before any thread starts, so that only this one receives them. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    /* Each further arena would keep freed memory that no budget counts and no trimming reaches. */
    mallopt(M_ARENA_MAX, 1);
    /* Frames pass through in batches of megabytes, whose pages would be faulted in each time. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    raise_descriptor_limit();
    log_queue_start();

    sem_init(&service.readers, 0, (unsigned)options->workers);
    service.pool = pool_create(options, err);
    if (service.pool && options->library)
        template_routes_start(&service);
    struct MHD_Daemon *daemon = service.pool ? http_start(&service, listener.fd, err) : NULL;
    if (daemon) {
        announce(&service, &listener);
        await_signal(&service, &signals);
        drain(&service, &signals);
        MHD_stop_daemon(daemon);
    } else {
        close(listener.fd);
    }
    pool_destroy(service.pool);
    sem_destroy(&service.readers);
    log_queue_flush();
    return daemon != NULL;
}
