#include "renderer/ink/text/hershey.h"

#include <string.h>

EMBED_FILE(hershey_script, "/usr/share/hershey-fonts/cursive.jhf");
EMBED_FILE(hershey_print, "/usr/share/hershey-fonts/futural.jhf");
EMBED_FILE(hershey_greek, "/usr/share/hershey-fonts/greeks.jhf");

/* A font has a line for each character from the space on. After a header of numbers come pairs of
 * letters, each counting from R: the left and right edges, then points. " R" lifts the pen. */
enum { HEADER_SIZE = 8, ZERO = 'R' };

static void close_stroke(struct path *path, size_t first) {
    struct points stroke = path_from(path, first);
    struct box box = points_spine(stroke);
    if (stroke.count > 3 && box_diagonal(box) < 3 &&
        point_distance(stroke.items[0].at, stroke.items[stroke.count - 1].at) == 0) {
        path->count = first;
        path_move_to(path, box_centre(box));
    }
}

double hershey_add(enum hershey_font font, char character, double left, struct path *path) {
    static const char *const fonts[] = {hershey_script, hershey_print, hershey_greek};
    const char *line = fonts[font];
    for (char skipped = ' '; skipped < character; skipped++)
        line = strchr(line, '\n') + 1;
    const char *edges = line + HEADER_SIZE;
    size_t first = path->count;
    for (const char *pair = edges + 2; *pair != '\n'; pair += 2) {
        if (pair[0] == ' ') {
            close_stroke(path, first);
            first = path->count;
        } else {
            struct point at = {left + pair[0] - edges[0], pair[1] - ZERO};
            path_add(path, (struct pen_point){.at = at, .starts = path->count == first});
        }
    }
    close_stroke(path, first);
    return edges[1] - edges[0];
}
