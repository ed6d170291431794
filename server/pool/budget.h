/* Who may have how much of --memory. Bookkeeping alone, as the schedule is.
 *
 * Each worker is granted its size and some headroom, in which small jobs run unasked. For more it
 * asks before it allocates. If it is refused, it gives back all that it can, and its job waits with
 * that need known; so nobody waits while holding what another waits for. A sequence is admitted
 * once its frames and its encoder fit a share of the whole, which stalled readers cannot exceed. */
#pragma once

#include "server/pool/schedule.h"

/* The sums at one moment. */
struct budget {
    const struct schedule *schedule;
    size_t claimed; /* of the schedule's `memory` */
    size_t frames;  /* of its `frame_memory` */
    size_t unsent;
    const struct pool_job *first_starved; /* the next memory that comes free is for this job */
};

struct budget budget_survey(const struct schedule *schedule);

/* Whether a job that has frames on their way may draw more. */
bool budget_lets_draw_ahead(const struct budget *budget, const struct pool_job *job);

/* Whether there is memory for the worker to take up the offer. If not, its job is starved. */
bool budget_allows(struct budget *budget, const struct pool_worker *worker,
                   const struct offer *offer, double now);

/* Grants what budget_allows() found. */
void budget_begin_task(const struct budget *budget, struct pool_worker *worker,
                       const struct offer *offer);

/* Lets a worker grow to `size` during its task, if there is room. One that `has_grown` without
 * asking can be stopped only by killing it, so it may take what a starved job waits for. */
bool budget_grant(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                  bool has_grown);

/* Notes the need of the worker's job after a refusal. False if waiting would not help. */
bool budget_note_refusal(const struct schedule *schedule, const struct pool_worker *worker,
                         size_t size, struct error *err);

/* Takes the size of a worker between tasks. `trimmed` if it holds nothing that it could drop. */
void budget_measure(const struct schedule *schedule, struct pool_worker *worker, size_t size,
                    bool trimmed);

/* Counts `bytes` more of a request that is being read, unless there is no room for them. */
bool budget_add_upload(struct schedule *schedule, size_t bytes, struct error *err);
