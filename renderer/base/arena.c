#include "renderer/base/arena.h"

#include "renderer/base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_CELLS = 1024 };

struct arena_block {
    struct arena_block *next;
    size_t used, capacity; /* in cells */
    max_align_t cells[];
};

void *arena_alloc(struct arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        return NULL;
    size_t cells = (count * size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    struct arena_block *block = arena->blocks;
    if (!block || cells > block->capacity - block->used) {
        size_t capacity = GREATER(cells, BLOCK_CELLS);
        size_t bytes = sizeof *block + capacity * sizeof(max_align_t);
        struct error ignored;
        block = memory_claim(bytes, &ignored) ? calloc(1, bytes) : NULL;
        if (!block)
            return NULL;
        block->capacity = capacity;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += cells;
    return block->cells + block->used - cells;
}

void *arena_copy(struct arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size + 1, 1);
    if (copy && size)
        memcpy(copy, data, size);
    return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0)
        return NULL;
    char *copy = arena_copy(arena, text, (size_t)size);
    free(text);
    return copy;
}

size_t arena_size(const struct arena *arena) {
    size_t cells = 0;
    for (const struct arena_block *block = arena->blocks; block; block = block->next)
        cells += block->capacity;
    return cells * sizeof(max_align_t);
}

void arena_release(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
