#include "tests/unit/simulation.h"

#include "server/pool/budget.h"
#include "server/pool/outcome.h"
#include "tests/unit/test.h"

#include <math.h>
#include <stdlib.h>

struct simulation *simulate(double prepare_seconds, double step_seconds, size_t step_bytes) {
    struct simulation *sim = calloc(1, sizeof *sim);
    ck_assert_ptr_nonnull(sim);
    sim->schedule = (struct schedule){.workers = sim->workers,
                                      .worker_count = SIMULATED_WORKERS,
                                      .memory = (size_t)4096 * MIB,
                                      .frame_memory = (size_t)1024 * MIB};
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        budget_measure(&sim->schedule, &sim->workers[i], IDLE_WORKER_BYTES, true);
    sim->prepare_seconds = prepare_seconds;
    sim->step_seconds = step_seconds;
    sim->step_bytes = step_bytes;
    return sim;
}

struct simulated_job *simulation_add(struct simulation *sim, enum output_format format,
                                     int frames) {
    struct simulated_job *added = &sim->jobs[sim->count++];
    added->plan = (struct output_plan){format, 64, 64, frames, 0, frames - 1, 30};
    added->job.frames = frames;
    schedule_add(&sim->schedule, &added->job, sim->now);
    return added;
}

static struct simulated_job *job_of(struct simulation *sim, uint64_t id) {
    return &sim->jobs[id - 1];
}

static double ends_at(struct simulation *sim, const struct pool_worker *worker) {
    const struct task *task = &worker->task;
    if (!worker->busy || (task->kind == TASK_DRAW && job_of(sim, task->job)->endless))
        return INFINITY;
    return worker->task_since + (task->kind == TASK_PREPARE ? sim->prepare_seconds : 0) +
           task->count * sim->step_seconds;
}

static size_t size_of(struct simulation *sim, const struct pool_worker *worker) {
    size_t size = IDLE_WORKER_BYTES;
    for (int i = 0; i < WORKER_RENDERS; i++)
        size += worker->kept.renders[i] ? job_of(sim, worker->kept.renders[i])->render_bytes : 0;
    return size;
}

void simulation_kill(struct simulation *sim, struct pool_worker *worker) {
    outcome_abandon(worker, sim->now);
    schedule_lose_worker(&sim->schedule, worker, sim->now);
    budget_measure(&sim->schedule, worker, IDLE_WORKER_BYTES, true);
}

static void feed_encoder(struct simulation *sim, const struct pool_worker *worker) {
    int *fed = &job_of(sim, worker->task.job)->steps_fed[worker - sim->workers];
    if (worker->task.first != 0 && worker->task.first != *fed)
        ck_abort_msg("step %d was encoded in place of %d", worker->task.first, *fed);
    *fed = worker->task.first + worker->task.count;
}

static void reply_to(struct simulation *sim, struct pool_worker *worker) {
    struct reply reply = {.piece_count = worker->task.count};
    if (worker->task.kind == TASK_PREPARE) {
        reply.plan = job_of(sim, worker->task.job)->plan;
        reply.piece_count = message_is_one_trip(&reply.plan);
    } else if (worker->task.kind == TASK_ENCODE) {
        feed_encoder(sim, worker);
        reply.piece_count = 1;
    }
    if (sim->mishaps && reply.piece_count)
        reply.piece_count = 1 + (int)(test_random(&sim->mishaps) % reply.piece_count);
    reply.pieces.size = reply.piece_count * sim->step_bytes;
    outcome_complete(&sim->schedule, worker, &reply, &(struct buffer){.size = reply.pieces.size},
                     sim->now);
}

static void complete(struct simulation *sim, struct pool_worker *worker) {
    size_t size = size_of(sim, worker);
    bool trimmed = worker->task.trim || (worker->trimmed && !worker->job);
    if (worker->task.kind == TASK_PREPARE)
        size += job_of(sim, worker->task.job)->render_bytes;
    if (sim->mishaps && test_random(&sim->mishaps) % 32 == 0) {
        simulation_kill(sim, worker);
        return;
    }
    if (budget_grant(&sim->schedule, worker, size, false)) {
        reply_to(sim, worker);
    } else {
        outcome_set_back(&sim->schedule, worker, size, sim->now);
        trimmed = true;
    }
    budget_measure(&sim->schedule, worker, size_of(sim, worker), trimmed);
}

static void read_batches(struct simulated_job *read) {
    struct pool_job *job = &read->job;
    for (struct batch *batch; !read->stalled && (batch = pool_job_batch_to_send(job));) {
        if (batch->first != read->steps_read)
            ck_abort_msg("step %d came in place of %d", batch->first, read->steps_read);
        read->steps_read += batch->count;
        pool_job_drop_batch(job, batch);
    }
    /* As when its connection has closed. */
    if (job->over && !job->batches)
        job->out_bytes = 0;
}

bool simulation_step(struct simulation *sim) {
    for (int i = 0; i < sim->count; i++)
        read_batches(&sim->jobs[i]);
    struct pool_worker *next = sim->workers;
    size_t total = 0;
    for (int i = 0; i < SIMULATED_WORKERS; i++) {
        struct pool_worker *worker = &sim->workers[i];
        total += worker->granted;
        if (!worker->busy)
            schedule_assign(&sim->schedule, worker, sim->now);
        if (ends_at(sim, worker) < ends_at(sim, next))
            next = worker;
    }
    if (total > sim->schedule.memory)
        ck_abort_msg("workers were granted %zu MiB", total / MIB);
    if (isinf(ends_at(sim, next)))
        return false;
    if (sim->now > 1000)
        ck_abort_msg("the jobs never end");
    sim->now = fmax(sim->now, ends_at(sim, next));
    complete(sim, next);
    return true;
}

void simulation_run(struct simulation *sim) {
    while (simulation_step(sim))
        continue;
}

double simulation_finish(struct simulation *sim) {
    for (int i = 0; i < sim->count; i++)
        sim->jobs[i].stalled = false;
    simulation_run(sim);
    for (struct simulated_job *each = sim->jobs; each < sim->jobs + sim->count; each++) {
        ck_assert_int_ne(each->job.error.code, ERR_BUSY);
        if (!each->job.error.code)
            ck_assert_int_eq(each->steps_read, output_step_count(&each->plan));
        schedule_remove(&sim->schedule, &each->job);
    }
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        ck_assert_mem_eq(&sim->workers[i].kept, &(struct kept_jobs){0}, sizeof(struct kept_jobs));
    double seconds = sim->now;
    free(sim);
    return seconds;
}
