#include "server/cli/progress_bar.h"

#include "server/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { CELLS = 30 };

struct progress_bar progress_bar_start(void) {
    return (struct progress_bar){isatty(STDERR_FILENO), .started_at = clock_now()};
}

void progress_bar_show(struct progress_bar *bar, double share, int count, const char *unit) {
    double now = clock_now();
    if (!bar->on_terminal || now - bar->shown_at < 0.1)
        return;
    char cells[CELLS + 1] = "";
    for (int i = 0; i < CELLS; i++)
        cells[i] = i < share * CELLS ? '#' : '-';
    fprintf(stderr, "\r[%s] %ld/%d %s, %.0f s left\033[K", cells, lround(share * count), count,
            unit, (now - bar->started_at) * (1 - share) / share);
    bar->shown_at = now;
}

void progress_bar_erase(const struct progress_bar *bar) {
    if (bar->shown_at)
        fputs("\r\033[K", stderr);
}
