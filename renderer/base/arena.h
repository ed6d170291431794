/* An arena allocator. */
#pragma once

#include "renderer/base/macros.h"

#include <stddef.h>

/* Memory that is freed all at once; start from {0}. Every function gives NULL when out of it. */
struct arena {
    struct arena_block *blocks;
};

/* Zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);

/* A copy with a NUL after it. */
void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* The bytes that it has taken. */
size_t arena_size(const struct arena *arena);

void arena_release(struct arena *arena);
