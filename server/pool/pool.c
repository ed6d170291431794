#include "server/pool/pool.h"

#include "api/warm_up.h"
#include "server/clock.h"
#include "server/log.h"
#include "server/pool/budget.h"
#include "server/pool/supervisor.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Of --memory, this and a sixteenth are left out of the budget: for the daemon's code and
 * connections, for what malloc keeps, and for what a worker takes before it is next measured. */
enum { RESERVED_BYTES = 32 << 20 };

static void wake(int fd) {
    eventfd_write(fd, 1);
}

static void job_destroy(struct pool_job *job) {
    request_release(&job->request);
    close(job->wake_fd);
    free(job);
}

/* Frees what the job needs no longer, and wakes its reader if there is news. */
static void settle_job(struct pool *pool, struct pool_job *job) {
    if (job->over && !job->running) {
        request_release(&job->request);
        job->request_bytes = 0;
    }
    if (job->closed && !job->running) {
        schedule_remove(&pool->schedule, job);
        job_destroy(job);
        pool->schedule.warm_up_after = clock_now() + WARM_UP_QUIET_SECONDS;
    } else if (job->error.code || pool_job_batch_to_send(job)) {
        wake(job->wake_fd);
    }
}

void pool_settle(struct pool *pool, struct pool_job *job) {
    if (job)
        settle_job(pool, job);
    /* Always in the same order, so that a light load stays on a worker whose caches are warm. */
    for (int i = 0; i < pool->supervisor_count; i++) {
        struct supervisor *supervisor = &pool->supervisors[i];
        struct pool_worker *worker = supervisor->worker;
        bool has_news = !worker->busy && supervisor->state == WORKER_UP && !pool->stopping &&
                        schedule_assign(&pool->schedule, worker, clock_now());
        if (has_news && !pthread_equal(supervisor->thread, pthread_self()))
            wake(supervisor->wake_fd);
    }
}

int pool_count_workers(const struct pool *pool, enum worker_state state) {
    int count = 0;
    for (int i = 0; i < pool->supervisor_count; i++)
        count += pool->supervisors[i].state == state;
    return count;
}

bool pool_is_broken(const struct pool *pool) {
    return pool_count_workers(pool, WORKER_BROKEN) == pool->supervisor_count;
}

void pool_fail_jobs(struct pool *pool, const struct error *why) {
    for (struct pool_job *job = pool->schedule.jobs; job; job = job->next)
        pool_job_end(job, why, clock_now());
    for (struct pool_job *job = pool->schedule.jobs, *next; job; job = next) {
        next = job->next;
        pool_settle(pool, job);
    }
}

void pool_abort(struct pool *pool, const struct error *why) {
    pthread_mutex_lock(&pool->lock);
    pool->aborted = *why;
    pool_fail_jobs(pool, why);
    pthread_mutex_unlock(&pool->lock);
}

static bool add_supervisor(struct pool *pool, struct error *err) {
    struct supervisor *supervisor = &pool->supervisors[pool->supervisor_count];
    supervisor->pool = pool;
    supervisor->worker = &pool->schedule.workers[pool->supervisor_count];
    supervisor->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (supervisor->wake_fd < 0)
        return fail(err, ERR_INTERNAL, "cannot supervise a worker: %s", strerror(errno));
    int problem = pthread_create(&supervisor->thread, NULL, supervisor_run, supervisor);
    if (problem) {
        close(supervisor->wake_fd);
        return fail(err, ERR_INTERNAL, "cannot supervise a worker: %s", strerror(problem));
    }
    pool->supervisor_count++;
    return true;
}

/* With the lock held. */
static bool start_workers(struct pool *pool, struct error *err) {
    while (pool->supervisor_count < pool->options->workers)
        if (!add_supervisor(pool, err))
            return false;
    while (pool_count_workers(pool, WORKER_STARTING))
        pthread_cond_wait(&pool->worker_started, &pool->lock);
    for (int i = 0; i < pool->supervisor_count; i++) {
        if (pool->supervisors[i].state == WORKER_BROKEN) {
            *err = pool->supervisors[i].greeting.error;
            return false;
        }
    }
    pool->greeting = pool->supervisors[0].greeting;
    return true;
}

struct pool *pool_create(const struct options *options, struct error *err) {
    struct pool *pool = calloc(1, sizeof *pool + options->workers * sizeof *pool->supervisors);
    struct pool_worker *workers = calloc(options->workers, sizeof *workers);
    if (!pool || !workers) {
        free(pool);
        free(workers);
        (void)fail_memory(err);
        return NULL;
    }
    pool->options = options;
    pool->schedule = (struct schedule){
        .workers = workers,
        .worker_count = (int)options->workers,
        .warm_up_after = clock_now() + WARM_UP_START_SECONDS,
        .warm_up_steps = options->no_warm_up ? 0 : warm_up_step_count(),
        .memory = options->memory - options->memory / 16 - RESERVED_BYTES,
        .frame_memory = options->max_frame_memory,
    };
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->worker_started, NULL);
    pthread_mutex_lock(&pool->lock);
    bool started = start_workers(pool, err);
    pthread_mutex_unlock(&pool->lock);
    if (!started) {
        pool_destroy(pool);
        return NULL;
    }
    if (pool->greeting.unconfined[0])
        log_message(LOG_WARNING,
                    "workers are not fully confined, as this kernel gives no %s; "
                    "--require-sandbox makes that fatal",
                    pool->greeting.unconfined);
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->supervisor_count; i++)
        wake(pool->supervisors[i].wake_fd);
    for (int i = 0; i < pool->supervisor_count; i++)
        pthread_join(pool->supervisors[i].thread, NULL);
    for (int i = 0; i < pool->supervisor_count; i++)
        close(pool->supervisors[i].wake_fd);
    pthread_cond_destroy(&pool->worker_started);
    pthread_mutex_destroy(&pool->lock);
    free(pool->schedule.workers);
    free(pool);
}

const struct greeting *pool_greeting(const struct pool *pool) {
    return &pool->greeting;
}

struct pool_status pool_status(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    struct pool_status status = {.load = schedule_load(&pool->schedule),
                                 .workers_up = pool_count_workers(pool, WORKER_UP),
                                 .broken = pool_is_broken(pool),
                                 .stuck = schedule_is_stuck(&pool->schedule, clock_now())};
    for (int i = 0; i < pool->supervisor_count; i++)
        status.workers_busy += pool->supervisors[i].worker->job != NULL;
    pthread_mutex_unlock(&pool->lock);
    return status;
}

/* With the lock held. */
static bool check_room(const struct pool *pool, struct error *err) {
    const struct options *options = pool->options;
    struct load load = schedule_load(&pool->schedule);
    if (pool->aborted.code) {
        *err = pool->aborted;
        return false;
    }
    if (load.running + load.waiting >= options->workers + options->queue)
        return fail(err, ERR_BUSY, "the queue of %d jobs is full; try again shortly",
                    (int)options->queue);
    return true;
}

bool pool_has_room(struct pool *pool, struct error *err) {
    pthread_mutex_lock(&pool->lock);
    bool has_room = check_room(pool, err);
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

bool pool_claim_upload(struct pool *pool, size_t bytes, struct error *err) {
    pthread_mutex_lock(&pool->lock);
    bool has_room = budget_add_upload(&pool->schedule, bytes, err);
    pthread_mutex_unlock(&pool->lock);
    return has_room;
}

void pool_return_upload(struct pool *pool, size_t bytes) {
    pthread_mutex_lock(&pool->lock);
    pool->schedule.upload_bytes -= bytes;
    pool_settle(pool, NULL);
    pthread_mutex_unlock(&pool->lock);
}

struct pool_job *pool_submit(struct pool *pool, struct request *request, bool inspect, int frames,
                             struct error *err) {
    struct pool_job *job = malloc(sizeof *job);
    int wake_fd = job ? eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) : -1;
    if (wake_fd < 0) {
        error_set(err, ERR_BUSY, "the server is short of resources (%s); try again shortly",
                  strerror(errno));
        free(job);
        return NULL;
    }
    *job = (struct pool_job){.inspect = inspect, .frames = frames, .wake_fd = wake_fd};
    for (size_t i = 0; i < request->count; i++)
        job->request_bytes += request->parts[i].data.size;
    pthread_mutex_lock(&pool->lock);
    bool admitted = check_room(pool, err);
    if (admitted) {
        job->request = *request;
        *request = (struct request){0};
        schedule_add(&pool->schedule, job, clock_now());
        pool_settle(pool, NULL);
    }
    pthread_mutex_unlock(&pool->lock);
    if (admitted)
        return job;
    job_destroy(job);
    return NULL;
}

/* With the lock held. Ends a job that has waited too long; else returns when to ask again. */
static double limit_wait(struct pool *pool, struct pool_job *job) {
    double now = clock_now(), timeout = pool->options->queue_timeout;
    double since = job->started ? job->starved ? job->starved_at : now : job->submitted_at;
    if (now < since + timeout || job->over)
        return since + timeout;
    struct error err;
    error_set(&err, ERR_BUSY, "the job waited %g s for %s; try again shortly", timeout,
              job->starved ? "memory" : "a worker");
    job->seconds[STAGE_QUEUE] += timeout;
    pool_job_end(job, &err, now);
    return now;
}

/* The next batch if it is at hand, else the job's error, if any, and when to look again. */
static struct batch *look_for_batch(struct pool *pool, struct pool_job *job, double *look_again,
                                    struct error *err) {
    pthread_mutex_lock(&pool->lock);
    struct batch *batch = pool_job_batch_to_send(job);
    if (!batch)
        *look_again = limit_wait(pool, job);
    *err = job->error;
    pthread_mutex_unlock(&pool->lock);
    return err->code ? NULL : batch;
}

const struct batch *pool_next_batch(struct pool *pool, struct pool_job *job, int client,
                                    struct error *err) {
    for (double look_again = 0;;) {
        struct pollfd fds[] = {{job->wake_fd, POLLIN}, {client, POLLRDHUP}};
        poll(fds, COUNT_OF(fds), clock_timeout(look_again));
        if (fds[1].revents) {
            *err = (struct error){ERR_NONE};
            return NULL;
        }
        if (fds[0].revents)
            eventfd_read(job->wake_fd, &(eventfd_t){0});
        struct batch *batch = look_for_batch(pool, job, &look_again, err);
        if (batch || err->code)
            return batch;
    }
}

void pool_drop_batch(struct pool *pool, struct pool_job *job) {
    pthread_mutex_lock(&pool->lock);
    pool_job_drop_batch(job, job->batches);
    job->waiting_since = clock_now();
    pool_settle(pool, NULL);
    pthread_mutex_unlock(&pool->lock);
}

void pool_close(struct pool *pool, struct pool_job *job, double seconds[STAGE_COUNT]) {
    pthread_mutex_lock(&pool->lock);
    for (int i = 0; i < STAGE_COUNT; i++)
        seconds[i] += job->seconds[i];
    pool_job_end(job, NULL, clock_now());
    job->closed = true;
    pool_settle(pool, job);
    pthread_mutex_unlock(&pool->lock);
}
