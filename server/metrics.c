#include "server/metrics.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

const char *const stage_names[] = {"upload", "queue", "prepare", "draw", "encode"};
static const char *const restart_names[] = {"died",      "deadline", "cancelled",
                                            "preempted", "memory",   "renewed"};
static const double bucket_ends[] = {0.005, 0.025, 0.1, 0.25, 1, 5, 30, 120, INFINITY};

enum { MAX_SERIES = 256 };

/* The requests of one route that ended with one status. */
struct series {
    const char *route;
    int status;
    double count, seconds;
    double buckets[COUNT_OF(bucket_ends)];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct series requests[MAX_SERIES];
static double stage_seconds[STAGE_COUNT], restarts[RESTART_COUNT], frames_drawn, dropped_lines;

static void add(double *counter, double amount) {
    pthread_mutex_lock(&lock);
    *counter += amount;
    pthread_mutex_unlock(&lock);
}

void metrics_count_stage(enum stage stage, double seconds) {
    add(&stage_seconds[stage], seconds);
}

void metrics_count_frames(int frames) {
    add(&frames_drawn, frames);
}

void metrics_count_restart(enum restart reason) {
    add(&restarts[reason], 1);
}

void metrics_count_dropped_line(void) {
    add(&dropped_lines, 1);
}

void metrics_count_request(const char *route, int status, double seconds) {
    pthread_mutex_lock(&lock);
    for (struct series *series = requests; series < requests + MAX_SERIES; series++) {
        if (!series->route)
            *series = (struct series){.route = route, .status = status};
        if (series->status != status || strcmp(series->route, route) != 0)
            continue;
        series->count++;
        series->seconds += seconds;
        for (size_t i = 0; i < COUNT_OF(bucket_ends); i++)
            series->buckets[i] += seconds <= bucket_ends[i];
        break;
    }
    pthread_mutex_unlock(&lock);
}

static void write_heading(struct buffer *text, const char *name, const char *type,
                          const char *help) {
    buffer_printf(text, "# HELP inkshade_%s %s\n# TYPE inkshade_%s %s\n", name, help, name, type);
}

static void write_sample(struct buffer *text, const char *name, const struct series *series,
                         const double *bucket_end, double value) {
    buffer_printf(text, "inkshade_%s{route=\"%s\",status=\"%d\"", name, series->route,
                  series->status);
    if (bucket_end)
        buffer_printf(text, isinf(*bucket_end) ? ",le=\"+Inf\"" : ",le=\"%g\"", *bucket_end);
    buffer_printf(text, "} %.15g\n", value);
}

static void write_requests(struct buffer *text) {
    const struct series *end = requests;
    while (end < requests + MAX_SERIES && end->route)
        end++;
    write_heading(text, "requests_total", "counter", "Requests that have ended.");
    for (const struct series *series = requests; series < end; series++)
        write_sample(text, "requests_total", series, NULL, series->count);
    write_heading(text, "request_seconds", "histogram", "From the headers to the last byte sent.");
    for (const struct series *series = requests; series < end; series++) {
        for (size_t i = 0; i < COUNT_OF(bucket_ends); i++)
            write_sample(text, "request_seconds_bucket", series, &bucket_ends[i],
                         series->buckets[i]);
        write_sample(text, "request_seconds_sum", series, NULL, series->seconds);
        write_sample(text, "request_seconds_count", series, NULL, series->count);
    }
}

void metrics_write(struct buffer *text) {
    pthread_mutex_lock(&lock);
    write_requests(text);
    write_heading(text, "stage_seconds_total", "counter", "Time that jobs spent in each stage.");
    for (int i = 0; i < STAGE_COUNT; i++)
        buffer_printf(text, "inkshade_stage_seconds_total{stage=\"%s\"} %.6f\n", stage_names[i],
                      stage_seconds[i]);
    write_heading(text, "frames_total", "counter", "Frames drawn.");
    buffer_printf(text, "inkshade_frames_total %.0f\n", frames_drawn);
    write_heading(text, "worker_restarts_total", "counter", "Workers that were replaced.");
    for (int i = 0; i < RESTART_COUNT; i++)
        buffer_printf(text, "inkshade_worker_restarts_total{reason=\"%s\"} %.0f\n",
                      restart_names[i], restarts[i]);
    write_heading(text, "log_dropped_total", "counter",
                  "Lines that the log's reader was too slow for.");
    buffer_printf(text, "inkshade_log_dropped_total %.0f\n", dropped_lines);
    pthread_mutex_unlock(&lock);
}

void metrics_write_gauge(struct buffer *text, const char *name, const char *help, double value) {
    write_heading(text, name, "gauge", help);
    buffer_printf(text, "inkshade_%s %.15g\n", name, value);
}
