/* Monotonic time, for deadlines and timeouts. */
#pragma once

#include "renderer/base/macros.h"

#include <limits.h>
#include <math.h>
#include <time.h>

/* Seconds since some moment before the program started. */
static inline double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The time left until `moment`, which may be INFINITY, as a timeout for poll(). */
static inline int clock_timeout(double moment) {
    double milliseconds = ceil((moment - clock_now()) * 1e3);
    return (int)CLAMPED(milliseconds, 0, INT_MAX);
}
