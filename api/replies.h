/* What the daemon can answer by itself, with no GL and no decoding. Any thread may call. */
#pragma once

#include "api/field/request.h"
#include "renderer/base/limits.h"

/* Refuses a request whose syntax, keys, values or sizes are wrong, so that it need not queue.
 * A worker may still find fault with its files, shader and uniforms. `frames` gets how many are
 * wanted, or 0 when only a worker can tell. */
bool reply_check_job(const struct request *request, const struct limits *limits, int *frames,
                     struct error *err);

/* Appends the JSON description of the built-in effect `name`, or of all when that is NULL. */
bool reply_effects(const char *name, struct buffer *json, struct error *err);
