#include "tests/unit/simulation.h"
#include "tests/unit/test.h"

TEST(a_short_sequence_is_spread_over_all_workers) {
    struct simulation *sim = simulate(0.003, 0.0005, 1000);
    simulation_add(sim, OUTPUT_ZIP, 60);
    ck_assert_double_le(simulation_finish(sim), 0.003 + (60.0 / SIMULATED_WORKERS + 1) * 0.0005);
}

TEST(a_still_is_one_task_and_overtakes_a_long_job) {
    struct simulation *sim = simulate(0.003, 0.005, 1000);
    simulation_add(sim, OUTPUT_ZIP, 3600);
    while (sim->now < 1)
        simulation_step(sim);
    struct pool_job *still = &simulation_add(sim, OUTPUT_PNG, 1)->job;
    while (!still->over)
        simulation_step(sim);
    ck_assert_double_le(still->seconds[STAGE_QUEUE], TASK_SECONDS);
    ck_assert_double_eq_tol(still->spent, 0.003, 1e-9);
    simulation_finish(sim);
}

TEST(a_stalled_reader_holds_no_worker_and_few_bytes) {
    static const size_t rows[][2] = {{30000, 2 << 20}, {8 << 20, 80 << 20}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct simulation *sim = simulate(0.003, 0.005, rows[i][0]);
        simulation_add(sim, OUTPUT_ZIP, 3600)->stalled = true;
        simulation_run(sim);
        struct load load = schedule_load(&sim->schedule);
        ck_assert_int_eq(load.running + load.waiting, 0);
        ck_assert_uint_le(load.unsent_bytes, rows[i][1]);
        simulation_finish(sim);
    }
}

TEST(more_jobs_than_workers_can_keep_lose_little_time) {
    struct simulation *sim = simulate(0.02, 0.005, 1000);
    for (int i = 0; i < SIMULATED_JOBS; i++)
        simulation_add(sim, OUTPUT_ZIP, 240);
    ck_assert_double_le(simulation_finish(sim),
                        1.1 * SIMULATED_JOBS * (0.02 + 240 * 0.005) / SIMULATED_WORKERS);
}

TEST(every_step_comes_once_and_in_order_whatever_befalls_tasks) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct simulation *sim = simulate(0.001, 0.001, 1 << seed);
        sim->mishaps = seed;
        for (int i = 0; i < 24; i++) {
            int frames = 1 + (int)(test_random(&sim->mishaps) % 90);
            simulation_add(sim, i % 2 ? OUTPUT_GIF : OUTPUT_ZIP, frames)->stalled = i % 3 == 0;
            simulation_step(sim);
        }
        simulation_run(sim);
        simulation_finish(sim);
    }
}

/* Ends the job, as its deadline would, and kills the workers that are on it. */
static void end_endless(struct simulation *sim, struct pool_job *job) {
    pool_job_end(job, &(struct error){ERR_DEADLINE}, sim->now);
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        if (sim->workers[i].job == job)
            simulation_kill(sim, &sim->workers[i]);
}

TEST(a_job_that_gave_up_a_worker_does_not_take_it_back) {
    struct simulation *sim = simulate(0.003, 0.005, 1000);
    struct simulated_job *endless = simulation_add(sim, OUTPUT_ZIP, 100);
    endless->endless = true;
    simulation_run(sim);
    simulation_add(sim, OUTPUT_PNG, 1);
    ck_assert(!schedule_preempt(&sim->schedule, sim->workers, sim->now + 1));
    sim->now += 3;
    ck_assert(schedule_preempt(&sim->schedule, sim->workers, sim->now));
    simulation_kill(sim, sim->workers);
    for (int i = 0; i < 3; i++) {
        struct pool_job *still = &simulation_add(sim, OUTPUT_PNG, 1)->job;
        simulation_run(sim);
        ck_assert(still->over);
        sim->now += 60;
    }
    ck_assert_int_eq(endless->job.running, SIMULATED_WORKERS - 1);
    ck_assert(!schedule_is_stuck(&sim->schedule, sim->now));
    end_endless(sim, &endless->job);
    simulation_finish(sim);
}

TEST(an_encoder_behind_an_endless_frame_starts_again_elsewhere) {
    struct simulation *sim = simulate(0.003, 0.005, 1000);
    struct simulated_job *gif = simulation_add(sim, OUTPUT_GIF, 600);
    gif->stalled = true;
    simulation_run(sim);
    struct pool_worker *holder = gif->job.encoder;
    struct simulated_job *endless = simulation_add(sim, OUTPUT_ZIP, 100);
    endless->endless = true;
    simulation_run(sim);
    gif->stalled = false;
    simulation_run(sim);
    sim->now += 10;
    struct pool_worker *other = &sim->workers[holder == sim->workers];
    ck_assert(schedule_preempt(&sim->schedule, other, sim->now));
    simulation_kill(sim, other);
    simulation_run(sim);
    ck_assert(!gif->job.over && schedule_move_encoders(&sim->schedule, holder, sim->now));
    simulation_run(sim);
    ck_assert(gif->job.over);
    end_endless(sim, &endless->job);
    simulation_finish(sim);
}

TEST(workers_warm_up_when_it_is_quiet_and_leave_one_free) {
    struct simulation *sim = simulate(0.003, 0.005, 1000);
    sim->schedule.warm_up_steps = 3;
    sim->schedule.warm_up_after = WARM_UP_QUIET_SECONDS;
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        sim->workers[i].is_up = true;
    ck_assert(!simulation_step(sim));
    sim->now = WARM_UP_QUIET_SECONDS;
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        ck_assert_int_eq(schedule_assign(&sim->schedule, &sim->workers[i], sim->now),
                         i < SIMULATED_WORKERS - 1);
    simulation_run(sim);
    for (int i = 0; i < SIMULATED_WORKERS; i++)
        ck_assert_int_eq(sim->workers[i].warm_up_step, 3);
    simulation_finish(sim);
}
