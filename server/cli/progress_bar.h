/* A bar on standard error, shown only if that is a terminal. One thread at a time. */
#pragma once

#include <stdbool.h>

struct progress_bar {
    bool on_terminal;
    double started_at, shown_at;
};

struct progress_bar progress_bar_start(void);

/* `share` of `count` things is done. `unit` is what they are called, as in "frames". */
void progress_bar_show(struct progress_bar *bar, double share, int count, const char *unit);
void progress_bar_erase(const struct progress_bar *bar);
