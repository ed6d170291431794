/* What the end of a worker's task means for its job. Bookkeeping alone, as the schedule is. */
#pragma once

#include "server/pool/schedule.h"

/* Ends the task with a checked reply. Takes `message` if it holds pieces that are wanted. */
void outcome_complete(const struct schedule *schedule, struct pool_worker *worker,
                      const struct reply *reply, struct buffer *message, double now);

/* Ends the task with no result, so that it is wanted again. */
void outcome_abandon(struct pool_worker *worker, double now);

/* Likewise, as the worker could not grow to `size`, and has dropped its renders. The job waits
 * until it can, or fails if it never could. */
void outcome_set_back(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                      double now);
