/* What a worker keeps of unfinished jobs: the renders it has prepared, and the encoders it feeds.
 * The daemon says which. */
#pragma once

#include "api/render.h"
#include "server/pool/message.h"

/* Start from {0}. */
struct store {
    struct kept_jobs jobs;
    struct render *renders[WORKER_RENDERS];
    struct encoder *encoders[WORKER_ENCODERS];
};

/* Each gives NULL if the job has none here. */
struct render *store_render(struct store *store, uint64_t job);
struct encoder *store_encoder(struct store *store, uint64_t job);

/* Each takes what it is given, which may be NULL to drop the job's old one. */
bool store_put_render(struct store *store, uint64_t job, struct render *render, struct error *err);
bool store_put_encoder(struct store *store, uint64_t job, struct encoder *encoder,
                       struct error *err);

/* Drops all that `keep` does not list. */
void store_keep(struct store *store, const struct kept_jobs *keep);

void store_drop_renders(struct store *store);
