/* Says what memory is about to be taken, so that a worker can ask the daemon's one budget for it.
 * Nothing is told of freeing: the daemon measures what a worker holds. */
#pragma once

#include "renderer/base/error.h"

#include <stddef.h>

/* Call just before code, a library or the driver takes `bytes` that a job's size decides. Buffers,
 * arenas, images and targets do so themselves. Small claims cost an addition.
 * After a refusal, fail as for any error: the job is tried again when there is room, if ever. */
bool memory_claim(size_t bytes, struct error *err);

/* Claims an array and gives it zeroed, even if it is empty. The caller frees it; NULL on failure.
 */
void *memory_array(size_t count, size_t size, struct error *err);

/* Whether the process may grow by `bytes` from what it holds now. */
typedef bool memory_asker(void *context, size_t bytes);

/* While there is no asker, every claim is granted. For a process in which one thread claims. */
void memory_set_asker(memory_asker *asker, void *context);
