#include "server/pool/kept.h"

#include <string.h>

static uint64_t *find(uint64_t *slots, int count, uint64_t job) {
    for (int i = 0; i < count; i++)
        if (slots[i] == job)
            return &slots[i];
    return NULL;
}

uint64_t *kept_render(struct kept_jobs *kept, uint64_t job) {
    return find(kept->renders, WORKER_RENDERS, job);
}

uint64_t *kept_encoder(struct kept_jobs *kept, uint64_t job) {
    return find(kept->encoders, WORKER_ENCODERS, job);
}

static bool has_other(const uint64_t *slots, int count, uint64_t job) {
    for (int i = 0; i < count; i++)
        if (slots[i] && slots[i] != job)
            return true;
    return false;
}

bool kept_other_render(const struct kept_jobs *kept, uint64_t job) {
    return has_other(kept->renders, WORKER_RENDERS, job);
}

bool kept_other_encoder(const struct kept_jobs *kept, uint64_t job) {
    return has_other(kept->encoders, WORKER_ENCODERS, job);
}

void kept_clear_renders(struct kept_jobs *kept) {
    memset(kept->renders, 0, sizeof kept->renders);
}
