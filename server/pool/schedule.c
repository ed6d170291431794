#include "server/pool/schedule.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    WINDOW_BYTES = 64 << 20,
    WINDOW_TASKS = 4, /* for each worker; keeps the window small when frames are */
    /* A busy worker prepares a job only once that lags by so many times the cost of doing it,
     * which bounds the share of time lost when there are more jobs than workers can keep. */
    PREPARE_HANDICAP = 10,
    PREEMPT_SECONDS = 2,
};

void schedule_add(struct schedule *schedule, struct pool_job *job, double now) {
    struct pool_job **link = &schedule->jobs;
    while (*link)
        link = &(*link)->next;
    *link = job;
    job->id = ++schedule->last_id;
    job->submitted_at = now;
}

void batch_destroy(struct batch *batch) {
    if (batch)
        buffer_release(&batch->message);
    free(batch);
}

void schedule_remove(struct schedule *schedule, struct pool_job *job) {
    struct pool_job **link = &schedule->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    while (job->batches) {
        struct batch *batch = job->batches;
        job->batches = batch->next;
        batch_destroy(batch);
    }
}

void schedule_end(struct pool_job *job, const struct error *why, double now) {
    if (job->over)
        return;
    job->over = true;
    job->over_at = now;
    if (why)
        job->error = *why;
}

static void end_for_memory(struct pool_job *job, double now) {
    struct error err;
    (void)fail_memory(&err);
    schedule_end(job, &err, now);
}

struct batch *schedule_take(struct pool_job *job) {
    struct batch *batch = job->batches;
    if (!batch || batch->state != BATCH_DRAWN)
        return NULL;
    job->batches = batch->next;
    return batch;
}

/* The first batch that is wanted, unless those before it fill the window. */
static struct batch *batch_in_window(const struct schedule *schedule, const struct pool_job *job) {
    size_t bytes = 0;
    int tasks = 0;
    for (struct batch *batch = job->batches; batch; batch = batch->next) {
        if (batch->state == BATCH_WANTED)
            return batch;
        bytes += batch->state == BATCH_DRAWN ? batch->message.size : batch->count * job->step_bytes;
        if (bytes >= WINDOW_BYTES || ++tasks >= WINDOW_TASKS * schedule->workers)
            break;
    }
    return NULL;
}

static int steps_that_are(const struct pool_job *job, unsigned state) {
    int steps = 0;
    for (const struct batch *batch = job->batches; batch; batch = batch->next)
        steps += batch->state == state ? batch->count : 0;
    return steps;
}

static bool is_ready(const struct schedule *schedule, const struct pool_job *job) {
    return !job->over && (!job->planned || batch_in_window(schedule, job));
}

/* Job 0 finds a free slot. */
static uint64_t *find_kept(struct seat *seat, uint64_t id) {
    for (int i = 0; i < WORKER_RENDERS; i++)
        if (seat->kept[i] == id)
            return &seat->kept[i];
    return NULL;
}

static double worker_time(const struct pool_job *job) {
    return job->seconds[STAGE_PREPARE] + job->seconds[STAGE_DRAW];
}

/* The seat serves the job with the lowest rank, and never one whose rank is INFINITY. */
static double rank(const struct schedule *schedule, struct seat *seat, const struct pool_job *job) {
    if (!is_ready(schedule, job))
        return INFINITY;
    if (find_kept(seat, job->id))
        return worker_time(job);
    if (job->planned)
        return job->running < steps_that_are(job, BATCH_WANTED)
                   ? worker_time(job) + PREPARE_HANDICAP * job->prepare_seconds
                   : INFINITY;
    if (job->running == 0)
        return 0;
    /* With nothing else to do, get ready for a sequence that another worker is preparing. */
    return !job->inspect && job->running < job->frames ? DBL_MAX : INFINITY;
}

static const struct pool_job *find_live_job(const struct schedule *schedule, uint64_t id) {
    const struct pool_job *job = schedule->jobs;
    while (job && job->id != id)
        job = job->next;
    return job && !job->over ? job : NULL;
}

static bool forget_ended_jobs(const struct schedule *schedule, struct seat *seat) {
    bool any = false;
    for (int i = 0; i < WORKER_RENDERS; i++) {
        if (seat->kept[i] && !find_live_job(schedule, seat->kept[i])) {
            seat->kept[i] = 0;
            any = true;
        }
    }
    return any;
}

/* Frees a slot, if need be that of the job whose turn is farthest off. */
static void make_room(const struct schedule *schedule, struct seat *seat) {
    uint64_t *farthest = NULL;
    double highest = -1;
    for (uint64_t *id = seat->kept; id < seat->kept + WORKER_RENDERS; id++) {
        const struct pool_job *job = find_live_job(schedule, *id);
        if (!job)
            return;
        if (rank(schedule, seat, job) > highest) {
            highest = rank(schedule, seat, job);
            farthest = id;
        }
    }
    if (farthest)
        *farthest = 0;
}

/* Tasks shrink towards a job's end, so that all workers finish together. */
static int task_steps(const struct schedule *schedule, const struct pool_job *job) {
    if (!job->step_bytes)
        return 1;
    double share = ceil(steps_that_are(job, BATCH_WANTED) / (2.0 * schedule->workers));
    double fitting = fmin(TASK_SECONDS / job->step_seconds, TASK_BYTES / (double)job->step_bytes);
    return (int)fmax(1, fmin(share, fitting));
}

/* Leaves at most `count` steps in the batch, and the others wanted after it. */
static bool split(struct batch *batch, int count) {
    if (count >= batch->count)
        return true;
    struct batch *rest = malloc(sizeof *rest);
    if (!rest)
        return false;
    *rest = (struct batch){batch->next, BATCH_WANTED, batch->first + count, batch->count - count};
    batch->next = rest;
    batch->count = count;
    return true;
}

static void begin_task(const struct schedule *schedule, struct seat *seat, struct pool_job *job,
                       double now) {
    struct task *task = &seat->task;
    task->job = job->id;
    seat->job = job;
    if (find_kept(seat, job->id)) {
        seat->batch = batch_in_window(schedule, job);
        /* Without memory to split it, the worker still stops when it has drawn enough. */
        split(seat->batch, task_steps(schedule, job));
        seat->batch->state = BATCH_DRAWING;
        task->kind = TASK_DRAW;
        task->first = seat->batch->first;
        task->count = seat->batch->count;
    } else {
        make_room(schedule, seat);
        task->kind = job->inspect ? TASK_INSPECT : TASK_PREPARE;
    }
    if (!job->started)
        job->seconds[STAGE_QUEUE] = now - job->submitted_at;
    job->started = true;
    if (job->running++ == 0)
        job->running_since = now;
}

bool schedule_assign(struct schedule *schedule, struct seat *seat, double now) {
    bool has_to_forget = forget_ended_jobs(schedule, seat);
    struct pool_job *best = NULL;
    double lowest = INFINITY;
    for (struct pool_job *job = schedule->jobs; job; job = job->next) {
        double its_rank = rank(schedule, seat, job);
        if (its_rank < lowest) {
            lowest = its_rank;
            best = job;
        }
    }
    if (!best && !has_to_forget)
        return false;
    seat->task = (struct task){.kind = TASK_FORGET};
    if (best)
        begin_task(schedule, seat, best, now);
    for (int i = 0; i < WORKER_RENDERS; i++)
        seat->task.keep[i] = seat->kept[i];
    seat->task_since = now;
    seat->busy = true;
    return true;
}

bool schedule_should_preempt(const struct schedule *schedule, const struct seat *seat, double now) {
    if (!seat->job || seat->job->running < 2)
        return false;
    const struct pool_job *oldest = schedule->jobs;
    while (oldest && (oldest->started || oldest->over))
        oldest = oldest->next;
    return oldest && now - fmax(oldest->submitted_at, seat->task_since) >= PREEMPT_SECONDS;
}

static void end_task(struct seat *seat, double now) {
    struct pool_job *job = seat->job;
    if (job && --job->running == 0)
        job->spent += now - job->running_since;
    seat->busy = false;
    seat->job = NULL;
    seat->batch = NULL;
}

void schedule_abandon(struct seat *seat, double now) {
    if (seat->batch)
        seat->batch->state = BATCH_WANTED;
    if (seat->job)
        seat->job->seconds[seat->batch ? STAGE_DRAW : STAGE_PREPARE] += now - seat->task_since;
    end_task(seat, now);
}

static void store_pieces(struct pool_job *job, struct batch *batch, const struct reply *reply,
                         struct buffer *message, double now) {
    if (!split(batch, reply->piece_count)) {
        end_for_memory(job, now);
        return;
    }
    batch->state = BATCH_DRAWN;
    batch->pieces = reply->pieces;
    batch->message = *message;
    *message = (struct buffer){0};
    if (!steps_that_are(job, BATCH_WANTED) && !steps_that_are(job, BATCH_DRAWING))
        schedule_end(job, NULL, now);
}

static void store_plan(struct pool_job *job, const struct reply *reply, struct buffer *message,
                       double now) {
    job->batches = calloc(1, sizeof *job->batches);
    if (!job->batches) {
        end_for_memory(job, now);
        return;
    }
    job->planned = true;
    job->plan = reply->plan;
    job->warnings = reply->warnings;
    job->batches->count = job->inspect ? 1 : output_step_count(&job->plan);
    if (reply->piece_count)
        store_pieces(job, job->batches, reply, message, now);
}

static void store_reply(struct seat *seat, const struct reply *reply, struct buffer *message,
                        double now) {
    struct pool_job *job = seat->job;
    double seconds = now - seat->task_since;
    double drawing = seat->batch ? seconds : CLAMPED(reply->head.draw_seconds, 0, seconds);
    job->seconds[STAGE_DRAW] += drawing;
    job->seconds[STAGE_PREPARE] += seconds - drawing;
    if (reply->head.failed) {
        schedule_end(job, &reply->error, now);
    } else if (seat->batch) {
        job->step_seconds = seconds / reply->piece_count;
        job->step_bytes = reply->pieces.size / reply->piece_count;
        store_pieces(job, seat->batch, reply, message, now);
    } else {
        uint64_t *slot = find_kept(seat, 0);
        if (slot && !reply->piece_count)
            *slot = job->id;
        job->prepare_seconds = seconds;
        if (!job->planned && !job->over)
            store_plan(job, reply, message, now);
    }
}

void schedule_complete(struct seat *seat, const struct reply *reply, struct buffer *message,
                       double now) {
    for (int i = 0; reply->head.dropped_others && i < WORKER_RENDERS; i++)
        seat->kept[i] = 0;
    if (seat->job)
        store_reply(seat, reply, message, now);
    end_task(seat, now);
}

struct load schedule_load(const struct schedule *schedule) {
    struct load load = {0};
    for (const struct pool_job *job = schedule->jobs; job; job = job->next) {
        load.running += job->running && !job->over;
        load.waiting += !job->running && is_ready(schedule, job);
        for (const struct batch *batch = job->batches; batch; batch = batch->next)
            load.unsent_bytes += batch->message.size;
    }
    return load;
}
