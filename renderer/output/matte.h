/* For formats with no partial alpha: pixels laid over the job's matte. */
#pragma once

#include "renderer/base/color.h"

#include <stddef.h>
#include <stdint.h>

/* Makes `count` RGBA pixels opaque. A transparent matte stands for white. */
void matte_apply(struct color matte, uint8_t *rgba, size_t count);
