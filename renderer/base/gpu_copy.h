/* What the driver holds of a mesh, a texture or a program. The drawing code makes it on first use,
 * and it is freed with its owner, which so needs to know nothing of GL. Start from {0}. */
#pragma once

#include <stddef.h>

struct gpu_copy {
    void *object;
    void (*destroy)(void *object);
    size_t size; /* in bytes */
};

static inline void gpu_copy_release(struct gpu_copy *copy) {
    if (copy->object)
        copy->destroy(copy->object);
    *copy = (struct gpu_copy){0};
}
