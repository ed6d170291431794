/* The keys that a job and its groups may have. */
#pragma once

#include "api/field/field.h"

/* Opens each group as an object. A key in the wrong place is refused with the right one. */
bool job_keys_check(struct field job, struct error *err);
