/* What llvmpipe compiles in time that grows faster than its size. Each is warned of from the size
 * that takes seconds, and refused from the size that takes many minutes. */
#pragma once

#include "renderer/gdshader/compiler.h"

enum driver_cost {
    DRIVER_COST_INDEXED_ELEMENTS, /* of a filled array that a variable indexes */
    DRIVER_COST_WRITTEN_NUMBERS,  /* in a filled array that is written at a variable index */
    DRIVER_COST_LONE_UNIFORMS,    /* numbers in the uniforms that are not arrays */
};

void driver_cost_check(struct compiler *compiler, struct place at, enum driver_cost cost,
                       int64_t size);
