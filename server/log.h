/* The log: one JSON object a line, on standard error. Any thread may call. */
#pragma once

#include "renderer/base/buffer.h"

#include <cjson/cJSON.h>

enum log_level { LOG_INFO, LOG_WARNING, LOG_ERROR };

/* For a person at a terminal: from now on messages are plain text, and LOG_INFO is left out.
 * Call before any thread starts. */
void log_use_plain_text(void);

void log_message(enum log_level level, const char *format, ...) PRINTF_LIKE(2);

/* Appends users' text so that it can neither drive a terminal nor pass for a line of ours. */
void log_escape(const char *message, struct buffer *line);

/* A line with members of the caller's own. log_finish() writes and frees it. */
cJSON *log_begin(enum log_level level, const char *message);
void log_finish(cJSON *line);
