/* The job that draws one file of a snapshot. Any thread may call. */
#pragma once

#include "server/cli/snapshot/snapshot.h"
#include "server/pool/pool.h"

/* Whether the job is sound, as far as can be told with no worker. */
bool entry_job_check(const struct snapshot *snapshot, const struct entry *entry, struct error *err);

/* Waits for the picture. */
bool entry_job_run(const struct snapshot *snapshot, const struct entry *entry, struct pool *pool,
                   struct buffer *picture, struct warnings *warnings, struct error *err);
