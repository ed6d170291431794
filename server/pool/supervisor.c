#include "server/pool/supervisor.h"

#include "server/clock.h"
#include "server/log.h"
#include "server/pool/budget.h"
#include "server/pool/folder_message.h"
#include "server/pool/outcome.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#define START_SECONDS 60.0
#define EXIT_SECONDS 10.0
#define RETRY_SECONDS 1.0
/* How often a worker is measured. Code that claims no memory can take little in that time. */
#define WATCH_SECONDS 0.01
#define IDLE_WATCH_SECONDS 2.0
/* A task of a job that is over may run this much longer: that is cheaper than a new worker. */
#define OVERTIME_SECONDS 0.2

enum {
    MAX_LOST_TASKS = 3,
    START_TRIES = 5,
    /* A worker with encoders is renewed up to so many jobs late, as they would start again. */
    RENEWAL_DELAY_JOBS = 500,
    BLOAT_BYTES = 128 << 20,
};

/* Sleeps until the worker's socket has `events`, which it returns true for, or the supervisor is
 * woken, or `moment` comes. */
static bool sleep_until(struct supervisor *self, short events, double moment) {
    struct pollfd fds[] = {
        {self->child.socket, events}, {self->child.output, POLLIN}, {self->wake_fd, POLLIN}};
    poll(fds, COUNT_OF(fds), clock_timeout(moment));
    if (fds[1].revents)
        child_relay(&self->child);
    if (fds[2].revents)
        eventfd_read(self->wake_fd, &(eventfd_t){0});
    return fds[0].revents != 0;
}

/* For a job that has a task running. */
static double deadline_of(const struct pool *pool, const struct pool_job *job) {
    return job->running_since + pool->options->deadline - job->spent;
}

/* With the lock held. */
static void enforce_deadline(struct pool *pool, struct pool_job *job) {
    if (!job || job->over || clock_now() < deadline_of(pool, job))
        return;
    struct error err;
    error_set(&err, ERR_DEADLINE,
              "the job ran past this server's deadline of %g s; ask for fewer or smaller frames, "
              "split it with range, or make the shader cheaper",
              pool->options->deadline);
    pool_job_end(job, &err, clock_now());
    pool_settle(pool, job);
}

/* With the lock held: when to give up on the worker's task. */
static double task_limit(const struct supervisor *self) {
    const struct pool_job *job = self->worker->job;
    if (!job)
        return self->worker->task_since + START_SECONDS;
    return job->over ? job->over_at + OVERTIME_SECONDS : deadline_of(self->pool, job);
}

/* With the lock held. One worker at a time is preempted, so that its job keeps another. */
static bool gives_way(struct supervisor *self, double now) {
    if (pool_count_workers(self->pool, WORKER_STARTING) ||
        !schedule_preempt(&self->pool->schedule, self->worker, now))
        return false;
    self->state = WORKER_STARTING;
    return true;
}

/* What it holds, with what it has allocated during this task and not touched yet. */
static size_t size_now(const struct supervisor *self) {
    struct child_memory now = child_measure(&self->child), before = self->at_start;
    return GREATER(now.resident, before.resident + now.allocated - before.allocated);
}

/* With the lock held. False if the worker has taken memory unasked that the budget cannot give. */
static bool watch_memory(struct supervisor *self, double now) {
    if (!self->worker->job || now < self->watched_at + WATCH_SECONDS)
        return true;
    self->watched_at = now;
    size_t size = size_now(self);
    if (size <= self->worker->granted ||
        budget_grant(&self->pool->schedule, self->worker, size, true))
        return true;
    self->refused_size = GREATER(self->refused_size, size);
    return false;
}

static bool wait_for_worker(void *supervisor, short events) {
    struct supervisor *self = supervisor;
    struct pool *pool = self->pool;
    for (;;) {
        double now = clock_now();
        pthread_mutex_lock(&pool->lock);
        enforce_deadline(pool, self->worker->job);
        if (schedule_move_encoders(&pool->schedule, self->worker, now))
            pool_settle(pool, NULL);
        double limit = task_limit(self);
        bool gives_up = now >= limit || !watch_memory(self, now) || gives_way(self, now);
        pthread_mutex_unlock(&pool->lock);
        if (gives_up)
            return false;
        if (sleep_until(self, events, fmin(limit, now + WATCH_SECONDS)))
            return true;
    }
}

static struct channel channel_to(struct supervisor *self) {
    return (struct channel){self->child.socket, wait_for_worker, self};
}

static void stop_worker(struct supervisor *self, enum restart reason) {
    int status = child_stop(&self->child, reason == RESTART_RENEWED ? EXIT_SECONDS : 0);
    /* For any other reason it was we who killed it, which is no fault of the worker's. */
    if (reason != RESTART_DIED && reason != RESTART_RENEWED)
        return;
    if (WIFSIGNALED(status))
        log_message(LOG_WARNING, "worker %d ended by signal %d (%s)", self->child.pid,
                    WTERMSIG(status), sigdescr_np(WTERMSIG(status)));
    else if (status)
        log_message(LOG_WARNING, "worker %d exited with status %d", self->child.pid,
                    WEXITSTATUS(status));
}

static bool start_worker(struct supervisor *self, struct greeting *greeting) {
    const struct options *options = self->pool->options;
    struct settings settings = {options->limits, options->device, options->max_worker_memory};
    struct error *err = &greeting->error;
    if (!child_start(&self->child, options->draws_stills_once, err))
        return false;
    struct channel channel = channel_to(self);
    if (channel_write(&channel, &settings, sizeof settings) &&
        channel_read(&channel, greeting, sizeof *greeting))
        message_clean_greeting(greeting);
    else
        error_set(err, ERR_WORKER_DIED, "a worker died or hung while it was starting");
    if (!err->code && options->require_sandbox && greeting->unconfined[0])
        error_set(err, ERR_INTERNAL, "--require-sandbox is set, but this kernel gives no %s",
                  greeting->unconfined);
    if (err->code)
        child_stop(&self->child, RETRY_SECONDS);
    self->jobs_prepared = 0;
    return !err->code;
}

/* With the lock held, between tasks. */
static void measure(struct supervisor *self, bool trimmed) {
    size_t size = child_measure(&self->child).resident;
    self->is_bloated = trimmed && !kept_other_encoder(&self->worker->kept, 0) &&
                       size > self->first_size + BLOAT_BYTES;
    budget_measure(&self->pool->schedule, self->worker, size, trimmed && !self->is_bloated);
}

/* With the lock held, once its task has been ended. */
static void retire(struct supervisor *self) {
    self->state = WORKER_STARTING;
    schedule_lose_worker(&self->pool->schedule, self->worker, clock_now());
}

/* Starts a worker and tells the pool how that went. */
static bool bring_up(struct supervisor *self) {
    struct pool *pool = self->pool;
    struct greeting greeting = {0};
    pthread_mutex_lock(&pool->lock);
    self->worker->task_since = clock_now();
    pthread_mutex_unlock(&pool->lock);

    /* One that is killed while it starts says nothing about the next. */
    bool started = start_worker(self, &greeting);
    for (int tries = 1; greeting.error.code == ERR_WORKER_DIED && tries < START_TRIES; tries++) {
        greeting = (struct greeting){0};
        started = start_worker(self, &greeting);
    }

    pthread_mutex_lock(&pool->lock);
    self->greeting = greeting;
    self->first_size = child_measure(&self->child).resident;
    measure(self, true);
    self->state = started ? WORKER_UP : WORKER_BROKEN;
    self->worker->is_up = started;
    if (pool_is_broken(pool))
        pool_fail_jobs(pool, &greeting.error);
    pool_settle(pool, NULL);
    pthread_cond_broadcast(&pool->worker_started);
    bool is_replacement = pool->greeting.renderer[0];
    pthread_mutex_unlock(&pool->lock);
    if (!started && is_replacement)
        log_message(LOG_ERROR, "cannot replace a worker: %s", greeting.error.detail);
    return started;
}

/* Answers a claim, and returns the most that the worker's next message may be. */
static size_t judge_claim(struct supervisor *self, size_t bytes) {
    size_t size = size_now(self) + bytes;
    pthread_mutex_lock(&self->pool->lock);
    if (!budget_grant(&self->pool->schedule, self->worker, size, false))
        self->refused_size = size;
    size_t granted = self->worker->granted;
    pthread_mutex_unlock(&self->pool->lock);
    return granted;
}

/* Receives the reply, after any claims and questions. */
static bool receive_reply(struct supervisor *self, struct folder folder,
                          struct folder_digest *digest, size_t limit, struct buffer *message) {
    struct channel channel = channel_to(self);
    for (size_t granted = self->worker->granted;;) {
        message->limit = LESSER(limit, granted);
        buffer_clear(message);
        if (!channel_receive(&channel, message))
            return false;
        if (folder_message_is_question(buffer_bytes(message))) {
            if (!folder_message_answer(&channel, buffer_bytes(message), folder,
                                       &self->pool->options->limits, digest))
                return false;
            continue;
        }
        size_t claim = message_parse_claim(buffer_bytes(message));
        if (!claim)
            return true;
        granted = judge_claim(self, claim);
        if (!channel_write(&channel, &(bool){!self->refused_size}, sizeof(bool)))
            return false;
    }
}

/* As receive_reply(), for a job that wants to know what it was planned from. */
static bool receive_with_digest(struct supervisor *self, struct folder folder, size_t limit,
                                struct buffer *message) {
    struct pool_job *job = self->worker->job;
    struct folder_digest digest = {0};
    bool received = receive_reply(self, folder, &digest, limit, message);
    int problem = errno;
    pthread_mutex_lock(&self->pool->lock);
    if (!job->planned)
        folder_digest_finish(&digest, job->files_digest);
    pthread_mutex_unlock(&self->pool->lock);
    folder_digest_release(&digest);
    errno = problem;
    return received;
}

/* Returns 0 with a checked reply, or else an errno. */
static int exchange(struct supervisor *self, struct buffer *message, struct reply *reply) {
    static const struct pool_job no_job;
    const struct limits *limits = &self->pool->options->limits;
    const struct pool_worker *worker = self->worker;
    const struct task *task = &worker->task;
    const struct pool_job *job = worker->job ? worker->job : &no_job;
    struct channel channel = channel_to(self);
    self->at_start = child_measure(&self->child);
    self->watched_at = worker->task_since;
    self->refused_size = 0;
    struct folder folder = job->request.folder
                               ? (struct folder){job->request.folder}
                               : (struct folder){self->pool->options->library, .is_sealed = true};
    struct task sent = *task;
    sent.has_folder = folder.path != NULL;
    size_t limit = message_reply_limit(task, &job->plan, limits);
    if (!message_send_task(&channel, &sent, &job->request, &job->plan,
                           worker->batch ? worker->batch->pieces : (struct bytes){0}) ||
        !(job->request.wants_digest ? receive_with_digest(self, folder, limit, message)
                                    : receive_reply(self, folder, NULL, limit, message)))
        return errno;
    return message_parse_reply(buffer_bytes(message), task, limits, reply) ? 0 : EBADMSG;
}

/* With the lock held: the worker gave no reply, for the reason `problem`. */
static enum restart lose_task(struct supervisor *self, int problem) {
    struct pool_job *job = self->worker->job;
    bool never_began = !self->worker->batch && (problem == EPIPE || problem == ECONNRESET);
    /* Or a driver that crashes on one of its programs would be started for ever. */
    if (self->worker->task.kind == TASK_WARM_UP)
        self->pool->schedule.warm_up_steps = 0;
    if (job && self->refused_size) {
        outcome_set_back(&self->pool->schedule, self->worker, self->refused_size, clock_now());
        return RESTART_MEMORY;
    }
    outcome_abandon(self->worker, clock_now());
    if (job && problem == ETIMEDOUT && !job->over)
        return RESTART_PREEMPTED;
    if (job && problem == ETIMEDOUT)
        return job->error.code == ERR_DEADLINE ? RESTART_DEADLINE : RESTART_CANCELLED;
    /* A job is not to blame for a worker that was dead before it had read the task. */
    if (job && (!never_began || ++job->lost_tasks > MAX_LOST_TASKS)) {
        struct error err;
        error_set(&err, ERR_WORKER_DIED,
                  "the worker %s while it had this job, and is being replaced; try again, and if "
                  "it recurs, make the job's shader, mesh or images smaller",
                  problem == EBADMSG || problem == EMSGSIZE ? "went wrong" : "died");
        pool_job_end(job, &err, clock_now());
    }
    return RESTART_DIED;
}

/* One that has just prepared a job draws some of it first, or the job might never end. */
static bool is_worn(const struct supervisor *self, const struct reply *reply) {
    int delay = kept_other_encoder(&self->worker->kept, 0) ? RENEWAL_DELAY_JOBS : 0;
    bool has_served =
        reply->piece_count || reply->head.failed || self->worker->task.kind == TASK_FORGET;
    return reply->error.code == ERR_INTERNAL || self->is_bloated ||
           (has_served && self->jobs_prepared >= self->pool->options->worker_jobs + delay);
}

/* With the lock held. */
static void take_reply(struct supervisor *self, const struct reply *reply, struct buffer *message) {
    struct schedule *schedule = &self->pool->schedule;
    struct pool_worker *worker = self->worker;
    bool was_refused = worker->job && self->refused_size;
    bool trimmed =
        was_refused || worker->task.trim || (worker->trimmed && worker->task.kind == TASK_FORGET);
    if (worker->task.kind == TASK_PREPARE || worker->task.kind == TASK_DRAW)
        metrics_count_frames(reply->piece_count);
    enforce_deadline(self->pool, worker->job);
    if (was_refused)
        outcome_set_back(schedule, worker, self->refused_size, clock_now());
    else
        outcome_complete(schedule, worker, reply, message, clock_now());
    measure(self, trimmed);
}

/* Does the worker's task. Called with the lock held, which it lets go meanwhile.
 * False if the worker must be replaced. */
static bool run_task(struct supervisor *self, enum restart *reason) {
    struct pool *pool = self->pool;
    struct pool_job *job = self->worker->job;
    struct buffer message = {0};
    struct reply reply = {0};
    self->jobs_prepared += job && !self->worker->batch;
    pthread_mutex_unlock(&pool->lock);
    int problem = exchange(self, &message, &reply);
    pthread_mutex_lock(&pool->lock);

    *reason = problem ? lose_task(self, problem) : RESTART_RENEWED;
    if (!problem)
        take_reply(self, &reply, &message);
    if (problem || is_worn(self, &reply))
        retire(self);
    buffer_release(&message);
    pool_settle(pool, job);
    return self->state == WORKER_UP;
}

/* Keeps the worker at its tasks, and returns why it has to go. */
static enum restart keep_busy(struct supervisor *self) {
    struct pool *pool = self->pool;
    enum restart reason = RESTART_RENEWED;
    pthread_mutex_lock(&pool->lock);
    for (bool fit = true; fit && (self->worker->busy || !pool->stopping);) {
        if (self->worker->busy) {
            fit = run_task(self, &reason);
            continue;
        }
        bool is_warm = schedule_is_warm(&pool->schedule, self->worker);
        pthread_mutex_unlock(&pool->lock);
        double until = clock_now() + (is_warm ? IDLE_WATCH_SECONDS : WARM_UP_START_SECONDS);
        /* An idle worker has nothing to say, so this is its end. */
        bool ended = sleep_until(self, POLLIN, until);
        pthread_mutex_lock(&pool->lock);
        if (ended) {
            struct pool_job *job = self->worker->job;
            outcome_abandon(self->worker, clock_now());
            retire(self);
            pool_settle(pool, job);
            reason = RESTART_DIED;
            fit = false;
        } else if (!self->worker->busy && clock_now() >= until) {
            measure(self, self->worker->trimmed);
            pool_settle(pool, NULL);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return reason;
}

static bool is_stopping(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    bool stopping = pool->stopping;
    pthread_mutex_unlock(&pool->lock);
    return stopping;
}

void *supervisor_run(void *supervisor) {
    struct supervisor *self = supervisor;
    self->child = (struct child){.socket = -1, .output = -1, .statm = -1};
    do {
        if (bring_up(self)) {
            enum restart reason = keep_busy(self);
            metrics_count_restart(reason);
            stop_worker(self, reason);
        } else if (!is_stopping(self->pool)) {
            sleep_until(self, 0, clock_now() + RETRY_SECONDS);
        }
    } while (!is_stopping(self->pool));
    return NULL;
}
