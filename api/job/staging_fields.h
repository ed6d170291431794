#pragma once

#include "api/field/field.h"
#include "renderer/scene/staging.h"

/* Reads `time`, `modulate`, `model` (but for up and fit), `camera` and `light` into `arena`.
 * The job has passed job_keys_check(). */
bool staging_fields_read(struct field job, struct arena *arena, struct staging *staging,
                         struct error *err);
