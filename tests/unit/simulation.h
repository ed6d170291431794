/* A schedule with workers that take a set time for each task, and readers that take what is done.
 * At every step it holds that steps are encoded and read once and in order, and that the workers
 * stay within the budget. */
#pragma once

#include "server/pool/schedule.h"

enum { SIMULATED_WORKERS = 4, SIMULATED_JOBS = 64, MIB = 1 << 20, IDLE_WORKER_BYTES = 100 * MIB };

struct simulated_job {
    struct pool_job job;
    struct output_plan plan;
    size_t render_bytes; /* what preparing it takes in a worker */
    bool stalled;        /* its reader */
    bool endless;        /* its frames */
    int steps_read, steps_fed[SIMULATED_WORKERS];
};

struct simulation {
    struct schedule schedule;
    struct pool_worker workers[SIMULATED_WORKERS];
    struct simulated_job jobs[SIMULATED_JOBS];
    int count;
    double now, prepare_seconds, step_seconds;
    size_t step_bytes;
    uint64_t mishaps; /* if not 0, the seed by which tasks are lost or end early */
};

/* With 4 GiB of memory, a quarter of it for frames. */
struct simulation *simulate(double prepare_seconds, double step_seconds, size_t step_bytes);

/* Of small frames; its plan may be changed until the next step. */
struct simulated_job *simulation_add(struct simulation *sim, enum output_format format, int frames);

/* Runs until the next task ends. False if none will. */
bool simulation_step(struct simulation *sim);
void simulation_run(struct simulation *sim);

void simulation_kill(struct simulation *sim, struct pool_worker *worker);

/* Lets every reader read. Each job that has not failed must then be read whole, and no worker keep
 * any. Frees the simulation, and returns its time. */
double simulation_finish(struct simulation *sim);
