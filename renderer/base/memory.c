#include "renderer/base/memory.h"

#include <stdlib.h>

/* Claims are added up until they come to this, which a worker's headroom covers. */
enum { UNASKED_BYTES = 12 << 20 };

static memory_asker *ask;
static void *ask_context;
static size_t unasked;

void memory_set_asker(memory_asker *asker, void *context) {
    ask = asker;
    ask_context = context;
    unasked = 0;
}

bool memory_claim(size_t bytes, struct error *err) {
    if (!ask)
        return true;
    if (bytes < UNASKED_BYTES - unasked) {
        unasked += bytes;
        return true;
    }
    if (!ask(ask_context, bytes))
        return fail_memory(err);
    unasked = 0;
    return true;
}

void *memory_array(size_t count, size_t size, struct error *err) {
    size_t bytes = 0;
    bool fits = !__builtin_mul_overflow(count, size, &bytes) && memory_claim(bytes, err);
    void *array = fits ? calloc(1, GREATER(bytes, 1)) : NULL;
    if (!array)
        (void)fail_memory(err);
    return array;
}
