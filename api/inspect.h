/* The reply of /v1/inspect: what a job would draw. */
#pragma once

#include "api/load/assemble.h"

/* Appends the JSON. */
bool inspect_write(const struct assembly *assembly, const struct warnings *warnings,
                   struct buffer *json, struct error *err);
