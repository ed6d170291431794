#include "server/pool/schedule.h"
#include "tests/unit/test.h"

#include <math.h>
#include <stdlib.h>

enum { SEATS = 4, MAX_JOBS = 64 };

/* Workers that take a set time for each task, and readers that take what is drawn. */
struct simulation {
    struct schedule schedule;
    struct seat seats[SEATS];
    struct pool_job jobs[MAX_JOBS];
    int steps_read[MAX_JOBS], steps_drawn[SEATS], count;
    bool stalled[MAX_JOBS];
    double now, prepare_seconds, step_seconds;
    size_t step_bytes;
    uint64_t mishaps; /* if not 0, the seed by which tasks are lost or end early */
};

static struct simulation *simulate(double prepare_seconds, double step_seconds, size_t step_bytes) {
    struct simulation *sim = calloc(1, sizeof *sim);
    ck_assert_ptr_nonnull(sim);
    sim->schedule.workers = SEATS;
    sim->prepare_seconds = prepare_seconds;
    sim->step_seconds = step_seconds;
    sim->step_bytes = step_bytes;
    return sim;
}

static struct pool_job *add_job(struct simulation *sim, int frames) {
    struct pool_job *job = &sim->jobs[sim->count++];
    job->frames = frames;
    schedule_add(&sim->schedule, job, sim->now);
    return job;
}

static double ends_at(const struct simulation *sim, const struct seat *seat) {
    if (!seat->busy)
        return INFINITY;
    return seat->task_since + (seat->task.kind == TASK_PREPARE ? sim->prepare_seconds : 0) +
           seat->task.count * sim->step_seconds;
}

static void complete(struct simulation *sim, struct seat *seat) {
    struct reply reply = {.piece_count = seat->task.count};
    if (seat->task.kind == TASK_PREPARE) {
        int frames = seat->job->frames;
        reply.plan = (struct output_plan){OUTPUT_ZIP, .frame_count = frames, .last = frames - 1};
        reply.piece_count = frames == 1;
    }
    if (sim->mishaps && test_random(&sim->mishaps) % 8 == 0) {
        schedule_abandon(seat, sim->now);
        *seat = (struct seat){0};
        return;
    }
    if (sim->mishaps && reply.piece_count)
        reply.piece_count = 1 + (int)(test_random(&sim->mishaps) % reply.piece_count);
    reply.pieces.size = reply.piece_count * sim->step_bytes;
    sim->steps_drawn[seat - sim->seats] += reply.piece_count;
    schedule_complete(seat, &reply, &(struct buffer){.size = reply.pieces.size}, sim->now);
}

/* Runs until the next task ends. False if no worker has anything to do. */
static bool advance(struct simulation *sim) {
    for (int i = 0; i < sim->count; i++) {
        for (struct batch *batch; !sim->stalled[i] && (batch = schedule_take(&sim->jobs[i]));) {
            if (batch->first != sim->steps_read[i])
                ck_abort_msg("step %d came in place of %d", batch->first, sim->steps_read[i]);
            sim->steps_read[i] += batch->count;
            batch_destroy(batch);
        }
    }
    struct seat *next = sim->seats;
    for (struct seat *seat = sim->seats; seat < sim->seats + SEATS; seat++) {
        if (!seat->busy)
            schedule_assign(&sim->schedule, seat, sim->now);
        if (ends_at(sim, seat) < ends_at(sim, next))
            next = seat;
    }
    if (!next->busy)
        return false;
    sim->now = ends_at(sim, next);
    complete(sim, next);
    return true;
}

static void run_until_idle(struct simulation *sim) {
    while (advance(sim))
        continue;
}

/* Every job must then be read whole, and be kept by no worker. */
static double finish(struct simulation *sim) {
    memset(sim->stalled, 0, sizeof sim->stalled);
    run_until_idle(sim);
    for (int i = 0; i < sim->count; i++) {
        ck_assert_int_eq(sim->steps_read[i], sim->jobs[i].frames);
        schedule_remove(&sim->schedule, &sim->jobs[i]);
    }
    for (int i = 0; i < SEATS; i++)
        ck_assert_mem_eq(sim->seats[i].kept, (uint64_t[WORKER_RENDERS]){0},
                         sizeof sim->seats[i].kept);
    double seconds = sim->now;
    free(sim);
    return seconds;
}

TEST(a_short_sequence_is_spread_over_all_workers) {
    struct simulation *sim = simulate(0.003, 0.0005, 1000);
    add_job(sim, 60);
    ck_assert_double_le(finish(sim), 0.003 + (60.0 / SEATS + 1) * 0.0005);
}

TEST(a_still_is_one_task_and_overtakes_a_long_job) {
    struct simulation *sim = simulate(0.003, 0.005, 1000);
    add_job(sim, 3600);
    while (sim->now < 1)
        advance(sim);
    struct pool_job *still = add_job(sim, 1);
    while (!still->over)
        advance(sim);
    ck_assert_double_le(still->seconds[STAGE_QUEUE], TASK_SECONDS);
    ck_assert_double_eq_tol(still->spent, 0.003, 1e-9);
    finish(sim);
}

TEST(a_stalled_reader_holds_no_worker_and_few_bytes) {
    static const size_t rows[][2] = {{30000, 2 << 20}, {8 << 20, 80 << 20}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct simulation *sim = simulate(0.003, 0.005, rows[i][0]);
        add_job(sim, 3600);
        sim->stalled[0] = true;
        run_until_idle(sim);
        struct load load = schedule_load(&sim->schedule);
        ck_assert_int_eq(load.running + load.waiting, 0);
        ck_assert_uint_le(load.unsent_bytes, rows[i][1]);
        finish(sim);
    }
}

TEST(more_jobs_than_workers_can_keep_lose_little_time) {
    struct simulation *sim = simulate(0.02, 0.005, 1000);
    for (int i = 0; i < MAX_JOBS; i++)
        add_job(sim, 240);
    ck_assert_double_le(finish(sim), 1.1 * MAX_JOBS * (0.02 + 240 * 0.005) / SEATS);
}

TEST(every_step_comes_once_and_in_order_whatever_befalls_tasks) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct simulation *sim = simulate(0.001, 0.001, 1 << seed);
        sim->mishaps = seed;
        for (int i = 0; i < 24; i++) {
            add_job(sim, 1 + (int)(test_random(&sim->mishaps) % 90));
            sim->stalled[i] = i % 3 == 0;
            advance(sim);
        }
        run_until_idle(sim);
        finish(sim);
    }
}
