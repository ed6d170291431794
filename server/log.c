#include "server/log.h"

#include "api/field/json.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static const char *const level_names[] = {"info", "warning", "error"};
static bool plain_text;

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

void log_finish(cJSON *line) {
    char *text = cJSON_PrintUnformatted(line);
    if (text)
        fprintf(stderr, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(line);
}

static void write_plain(enum log_level level, char *message) {
    /* Users' text must not drive the terminal. */
    for (char *c = message; *c; c++)
        if (iscntrl((unsigned char)*c) && *c != '\n')
            *c = ' ';
    fprintf(stderr, "inkshade: %s: %s\n", level_names[level], message);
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
