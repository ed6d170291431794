#include "renderer/draw/targets.h"

#include <stdlib.h>

/* Each counts as at least this, which bounds how many small ones are kept. */
enum { LEAST_BYTES = 256 << 10 };

struct pooled_target {
    struct target target;
    bool is_lent;
    uint64_t frame; /* in which it was last lent */
    struct pooled_target *next;
};

static void drop(struct pooled_target **link) {
    struct pooled_target *pooled = *link;
    *link = pooled->next;
    target_release(&pooled->target);
    free(pooled);
}

static void drop_used_before(struct targets *targets, uint64_t frame, size_t most_bytes) {
    size_t bytes = 0;
    for (struct pooled_target **link = &targets->first; *link;) {
        size_t size = GREATER(target_size(&(*link)->target), LEAST_BYTES);
        if ((*link)->frame < frame && bytes + size > most_bytes) {
            drop(link);
        } else {
            bytes += size;
            link = &(*link)->next;
        }
    }
}

static struct pooled_target *take_free(struct targets *targets, struct target_shape shape) {
    struct pooled_target **link = &targets->first;
    while (*link && ((*link)->is_lent || !target_has_shape(&(*link)->target, shape)))
        link = &(*link)->next;
    struct pooled_target *found = *link;
    if (found)
        *link = found->next;
    return found;
}

static struct pooled_target *create(struct targets *targets, struct target_shape shape,
                                    struct error *err) {
    drop_used_before(targets, GREATER(targets->frame, 1) - 1, TARGETS_KEPT_BYTES);
    struct pooled_target *pooled = calloc(1, sizeof *pooled);
    if (!pooled)
        (void)fail_memory(err);
    else if (!target_create(&pooled->target, shape, err))
        drop(&pooled);
    return pooled;
}

const struct target *targets_acquire(struct targets *targets, struct target_shape shape,
                                     struct error *err) {
    struct pooled_target *pooled = take_free(targets, shape);
    if (!pooled)
        pooled = create(targets, shape, err);
    if (!pooled)
        return NULL;
    *pooled = (struct pooled_target){pooled->target, true, targets->frame, targets->first};
    targets->first = pooled;
    target_bind(&pooled->target);
    return &pooled->target;
}

void targets_release(struct targets *targets, const struct target *target) {
    for (struct pooled_target *pooled = targets->first; pooled; pooled = pooled->next)
        pooled->is_lent &= &pooled->target != target;
}

void targets_release_texture(struct targets *targets, GLuint texture) {
    for (struct pooled_target *pooled = targets->first; pooled && texture; pooled = pooled->next)
        pooled->is_lent &= pooled->target.texture != texture;
}

void targets_end_frame(struct targets *targets) {
    for (struct pooled_target *pooled = targets->first; pooled; pooled = pooled->next)
        pooled->is_lent = false;
    targets->frame++;
}

void targets_trim(struct targets *targets, size_t most_bytes) {
    drop_used_before(targets, UINT64_MAX, most_bytes);
}
