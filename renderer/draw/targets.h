/* Targets that are lent out for a frame and kept for the next. Start from {0}. */
#pragma once

#include "renderer/gl/target.h"

struct targets {
    struct pooled_target *first; /* the one used last */
    uint64_t frame;
};

/* A bound target with any contents, which nothing else uses until it is released; or NULL. */
const struct target *targets_acquire(struct targets *targets, struct target_shape shape,
                                     struct error *err);
void targets_release(struct targets *targets, const struct target *target);

/* Likewise by its colour texture. One that is not the pool's is passed over. */
void targets_release_texture(struct targets *targets, GLuint texture);

/* Releases them all. */
void targets_end_frame(struct targets *targets);

/* Frees those used longest ago until the rest are within `most_bytes`. Not within a frame. */
void targets_trim(struct targets *targets, size_t most_bytes);

/* Enough for a 1080p mesh, which needs 17 MB. */
enum { TARGETS_KEPT_BYTES = 28 << 20 };
