/* The keys that stage a job's subject: `time`, `modulate`, `model` (but for up and fit), `camera`,
 * `light` and `floor`. */
#pragma once

#include "api/field/field.h"
#include "renderer/scene/staging.h"

/* Reads them into `arena`. The job has passed job_keys_check(). `is_thumbnail` picks the defaults
 * of a model or a scene: a three-quarter view that fills the frame. */
bool staging_fields_read(struct field job, bool is_thumbnail, struct arena *arena,
                         struct staging *staging, struct error *err);
