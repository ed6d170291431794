/* The jobs that a worker keeps something of, by their ids. The daemon and the worker each have
 * such a list, and every task brings the worker's up to date. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { WORKER_RENDERS = 16, WORKER_ENCODERS = 64 };

/* A free slot holds 0. */
struct kept_jobs {
    uint64_t renders[WORKER_RENDERS];
    uint64_t encoders[WORKER_ENCODERS];
};

/* The job's slot, or NULL. Job 0 finds a free one. */
uint64_t *kept_render(struct kept_jobs *kept, uint64_t job);
uint64_t *kept_encoder(struct kept_jobs *kept, uint64_t job);

/* Whether any job but this one has a slot. */
bool kept_other_render(const struct kept_jobs *kept, uint64_t job);
bool kept_other_encoder(const struct kept_jobs *kept, uint64_t job);

void kept_clear_renders(struct kept_jobs *kept);
