/* The process's counters, and their Prometheus text. Any thread may call. */
#pragma once

#include "renderer/base/buffer.h"

enum stage { STAGE_UPLOAD, STAGE_QUEUE, STAGE_PREPARE, STAGE_DRAW, STAGE_ENCODE, STAGE_COUNT };
enum restart {
    RESTART_DIED,
    RESTART_DEADLINE,
    RESTART_CANCELLED,
    RESTART_PREEMPTED,
    RESTART_MEMORY,
    RESTART_RENEWED,
    RESTART_COUNT
};

extern const char *const stage_names[STAGE_COUNT];

/* `route` must be one of a few constant strings, never a client's text. */
void metrics_count_request(const char *route, int status, double seconds);
void metrics_count_stage(enum stage stage, double seconds);
void metrics_count_frames(int frames);
void metrics_count_restart(enum restart reason);
void metrics_count_dropped_line(void);

/* Appends all counters. */
void metrics_write(struct buffer *text);
void metrics_write_gauge(struct buffer *text, const char *name, const char *help, double value);
