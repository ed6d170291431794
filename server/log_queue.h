/* Lines on their way to standard error. Once it is started, a thread writes them, so that a log
 * that nobody reads holds up nothing else. Any thread may call. */
#pragma once

#include <stdbool.h>

/* Until this, and if it fails, each line is written by its caller. */
void log_queue_start(void);

/* Adds a line feed. False if the line was dropped, as the queue is full. */
bool log_queue_add(const char *line);

/* Waits a short while for the lines that are left to be written. */
void log_queue_flush(void);
