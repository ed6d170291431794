#include "renderer/base/memory.h"
#include "server/pool/budget.h"
#include "tests/unit/simulation.h"
#include "tests/unit/test.h"

TEST(jobs_that_fit_only_in_turn_all_end_and_one_that_never_fits_is_refused) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        static const enum output_format formats[] = {OUTPUT_ZIP, OUTPUT_GIF, OUTPUT_SHEET};
        struct simulation *sim = simulate(0.01, 0.002, 1 << seed);
        uint64_t state = seed;
        sim->mishaps = seed % 2 ? seed : 0;
        for (int i = 0; i < 16; i++) {
            int frames = 1 + (int)(test_random(&state) % 40);
            size_t mebibytes = i == 5 ? 3700 : test_random(&state) % 3000;
            simulation_add(sim, formats[i % 3], frames)->render_bytes = mebibytes * MIB;
            sim->jobs[i].stalled = i % 4 == 0;
            simulation_step(sim);
        }
        simulation_run(sim);
        for (int i = 0; i < 16; i++) {
            ck_assert_int_eq(sim->jobs[i].job.error.code, i == 5 ? ERR_LIMIT : ERR_NONE);
            ck_assert(sim->jobs[i].stalled || sim->jobs[i].job.over);
        }
        simulation_finish(sim);
    }
}

TEST(stalled_readers_of_huge_frames_stay_within_their_share_and_let_small_jobs_by) {
    struct simulation *sim = simulate(0.003, 0.1, (size_t)7680 * 4320 * 4);
    for (int i = 0; i < 24; i++) {
        struct simulated_job *huge = simulation_add(sim, OUTPUT_RAW, 1 + i % 2 * 9);
        huge->plan.width = 7680;
        huge->plan.height = 4320;
        huge->stalled = true;
    }
    simulation_run(sim);
    ck_assert_uint_le(schedule_load(&sim->schedule).unsent_bytes, sim->schedule.frame_memory);
    sim->step_bytes = 1000;
    struct pool_job *small = &simulation_add(sim, OUTPUT_GIF, 30)->job;
    simulation_run(sim);
    ck_assert(small->over && !small->error.code);
    simulation_finish(sim);
}

TEST(an_upload_is_refused_for_now_or_for_good) {
    struct simulation *sim = simulate(0, 0, 0);
    struct error err = {0};
    expect_ok(budget_add_upload(&sim->schedule, (size_t)3000 * MIB, &err));
    expect_error(budget_add_upload(&sim->schedule, (size_t)1000 * MIB, &err), ERR_BUSY, "again");
    expect_error(budget_add_upload(&sim->schedule, (size_t)4000 * MIB, &err), ERR_BODY_TOO_LARGE,
                 "smaller");
    simulation_finish(sim);
}

static bool count_and_refuse(void *asked, size_t bytes) {
    *(size_t *)asked += bytes;
    return false;
}

TEST(small_claims_are_asked_for_only_once_they_add_up) {
    size_t asked = 0;
    struct image image;
    struct error err = {0};
    int granted = 0;
    memory_set_asker(count_and_refuse, &asked);
    while (granted < 100 && memory_claim(MIB, &err))
        granted++;
    ck_assert(granted > 4 && granted < 48 && asked == MIB);
    expect_error(image_create(&image, 4096, 4096, 8, &err), ERR_LIMIT, "memory");
    ck_assert_uint_eq(asked, 65 * MIB);
    memory_set_asker(NULL, NULL);
}
