#include "server/log.h"

#include "api/field/json.h"
#include "server/log_queue.h"
#include "server/metrics.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

static const char *const level_names[] = {"info", "warning", "error"};
static bool plain_text;
static atomic_uint untold_drops;

void log_use_plain_text(void) {
    plain_text = true;
}

cJSON *log_begin(enum log_level level, const char *message) {
    struct timespec now;
    struct tm parts;
    char stamp[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(stamp + size, sizeof stamp - size, ".%03ldZ", now.tv_nsec / 1000000);

    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "time", stamp);
    cJSON_AddStringToObject(line, "level", level_names[level]);
    json_add_text(line, "message", message);
    return line;
}

static bool queue_line(cJSON *line) {
    char *text = cJSON_PrintUnformatted(line);
    bool queued = text && log_queue_add(text);
    cJSON_free(text);
    cJSON_Delete(line);
    return queued;
}

/* Marks the gap in the log, once there is room again. */
static void tell_dropped(void) {
    unsigned count = atomic_exchange(&untold_drops, 0);
    cJSON *line = log_begin(LOG_WARNING, "lines were dropped, as the log was not read");
    cJSON_AddNumberToObject(line, "dropped", count);
    if (!queue_line(line))
        untold_drops += count;
}

void log_finish(cJSON *line) {
    if (!queue_line(line)) {
        untold_drops++;
        metrics_count_dropped_line();
    } else if (untold_drops) {
        tell_dropped();
    }
}

/* Those that a terminal obeys, and those that turn the text after them round. */
static bool is_control(utf8proc_int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_CC ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

void log_escape(const char *message, struct buffer *line) {
    for (utf8proc_ssize_t size; *message; message += GREATER(size, 1)) {
        utf8proc_int32_t character = 0;
        size = utf8proc_iterate((const uint8_t *)message, (utf8proc_ssize_t)strnlen(message, 4),
                                &character);
        if (size < 0)
            buffer_printf(line, "\\x%02x", (uint8_t)*message);
        else if (character == '\n')
            buffer_append_text(line, "\n    ");
        else if (is_control(character))
            buffer_printf(line, "\\u%04x", character);
        else
            buffer_append(line, message, size);
    }
}

static void write_plain(enum log_level level, const char *message) {
    struct buffer line = {0};
    log_escape(message, &line);
    fprintf(stderr, "inkshade: %s: %s\n", level_names[level], buffer_text(&line));
    buffer_release(&line);
}

void log_message(enum log_level level, const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!plain_text)
        log_finish(log_begin(level, message));
    else if (level != LOG_INFO)
        write_plain(level, message);
}
