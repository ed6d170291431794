/* Each NAME_fuzz.c is one libFuzzer target, with its first inputs in seeds/NAME. */
#pragma once

#include "api/field/request.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A refusal must say why. */
static inline void expect_reason(bool ok, const struct error *err) {
    if (!ok && (err->code == ERR_NONE || err->code == ERR_INTERNAL || !err->detail[0]))
        abort();
}

/* A request of one part; release it. */
static inline struct request request_of(const char *name, const uint8_t *data, size_t size) {
    struct request request = {0};
    struct error err;
    struct request_part *part = request_add(&request, name, false, &err);
    if (!part || !buffer_append(&part->data, data, size))
        abort();
    return request;
}
