/* JSON in and out, stricter than cJSON alone. Any thread may call. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/error.h"

#include <cjson/cJSON.h>

/* Parses all of `text`, after a BOM if it has one. Refuses what cJSON would misread: duplicate
 * keys, bad UTF-8, NULs and bad escapes. Each value is taken from `*values_left`, before any is
 * built. Free the result with cJSON_Delete(). */
cJSON *json_parse(struct bytes text, int64_t *values_left, struct error *err);

/* Adds text that may not be valid UTF-8, with U+FFFD in place of what is not. For an array, the
 * key is NULL. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* Appends `value` and a newline to `out`, and frees it. */
bool json_finish(cJSON *value, struct buffer *out, struct error *err);
