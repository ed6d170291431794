#include "renderer/ink/svg/svg_outline.h"

#include "renderer/ink/svg/svg_syntax.h"

#include <ctype.h>
#include <string.h>

enum { PIECES_PER_TURN = 96 };

/* Adds part of the unit circle as `map` places it, all but its first point. */
static void add_arc(struct path *path, struct affine map, double start, double sweep) {
    int pieces = (int)ceil(fmin(fabs(sweep) / (2 * M_PI), 1) * PIECES_PER_TURN);
    for (int i = 1; i <= pieces; i++) {
        double angle = start + sweep * i / pieces;
        path_line_to(path, affine_apply(map, (struct point){cos(angle), sin(angle)}));
    }
}

/* `arc` is the radii, the turn of the axes in degrees, and the large-arc and sweep flags. The work
 * is done where the ellipse is a unit circle. */
static void arc_to(struct path *path, struct point from, const double *arc, struct point to) {
    double rx = fabs(arc[0]), ry = fabs(arc[1]);
    double cosine = cos(arc[2] * M_PI / 180), sine = sin(arc[2] * M_PI / 180);
    struct point back = point_scale(point_subtract(from, to), 0.5);
    struct point half = {(cosine * back.x + sine * back.y) / rx,
                         (cosine * back.y - sine * back.x) / ry};
    double reach = point_length(half);
    if (isnormal(reach)) {
        double growth = fmax(reach, 1); /* radii that cannot span the ends grow until they do */
        half = point_scale(half, 1 / growth);
        reach /= growth;
        double side = (arc[3] == arc[4] ? -1 : 1) * sqrt(1 - reach * reach) / reach;
        struct point centre = {side * half.y, -side * half.x}, middle = point_mix(from, to, 0.5);
        struct affine map = {cosine * rx * growth, sine * rx * growth, -sine * ry * growth,
                             cosine * ry * growth, middle.x,           middle.y};
        double sweep = arc[3] != 0 ? 2 * (M_PI - asin(reach)) : 2 * asin(reach);
        add_arc(path, affine_compose(map, affine_place(1, centre)),
                atan2(half.y - centre.y, half.x - centre.x), arc[4] != 0 ? sweep : -sweep);
    }
    path_line_to(path, to);
}

struct pen {
    struct path *path;
    struct point at, start;
    struct point control; /* the last one, which S and T mirror */
    char last;            /* command, in upper case */
};

/* Each command's arguments: an x or y that may be relative, a plain number, or a flag. */
static const char *arguments_of(char command) {
    static const char *const rows[] = {"Mxy",   "Lxy",   "Hx",  "Vy",       "Cxyxyxy",
                                       "Sxyxy", "Qxyxy", "Txy", "Annnffxy", "Z"};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i][0] == command)
            return rows[i] + 1;
    return NULL;
}

static bool read_arguments(const char **cursor, const char *kinds, struct point origin,
                           double *values) {
    for (; *kinds; kinds++, values++) {
        svg_skip(cursor);
        if (*kinds == 'f' && (**cursor == '0' || **cursor == '1'))
            *values = *(*cursor)++ - '0'; /* flags need nothing between them */
        else if (*kinds == 'f' || !svg_number(cursor, values))
            return false;
        *values += *kinds == 'x' ? origin.x : *kinds == 'y' ? origin.y : 0;
    }
    return true;
}

static struct point mirrored_control(const struct pen *pen, const char *after) {
    return strchr(after, pen->last) ? point_mix(pen->control, pen->at, 2) : pen->at;
}

static void obey(struct pen *pen, char command, const double *v, size_t count) {
    struct point to = command == 'Z'   ? pen->start
                      : command == 'H' ? (struct point){v[0], pen->at.y}
                      : command == 'V' ? (struct point){pen->at.x, v[0]}
                                       : (struct point){v[count - 2], v[count - 1]};
    struct point first = {v[0], v[1]};
    /* A move leaves no ink until something follows it. */
    if (command != 'M' && (pen->last == 'M' || pen->last == 'Z'))
        path_move_to(pen->path, pen->at);
    if (command == 'M') {
        pen->start = to;
    } else if (command == 'C' || command == 'S') {
        first = command == 'C' ? first : mirrored_control(pen, "CS");
        pen->control = (struct point){v[count - 4], v[count - 3]};
        path_cubic_to(pen->path, first, pen->control, to);
    } else if (command == 'Q' || command == 'T') {
        pen->control = command == 'Q' ? first : mirrored_control(pen, "QT");
        path_quadratic_to(pen->path, pen->control, to);
    } else if (command == 'A') {
        arc_to(pen->path, pen->at, v, to);
    } else {
        path_line_to(pen->path, to);
    }
    pen->at = to;
    pen->last = command;
}

/* data := { letter { arguments } }, where further arguments of a move are lines. `letter` is the
 * one in force at the start. */
static bool add_data(const struct svg_node *node, const char *attribute, char letter,
                     struct path *path, struct error *err) {
    const char *at = svg_attribute(node, attribute);
    struct pen pen = {path};
    if (!at || strcmp(at, "none") == 0)
        return true;
    for (svg_skip(&at); *at && !path->failed; svg_skip(&at)) {
        const char *start = at;
        if (isalpha((unsigned char)*at))
            letter = *at++;
        char command = (char)toupper(letter);
        const char *kinds = arguments_of(command);
        double values[7] = {0};
        if (!kinds || (!pen.last && command != 'M') || (command == 'Z' && at == start) ||
            !read_arguments(&at, kinds, islower(letter) ? pen.at : (struct point){0}, values))
            return svg_fail_at(node, attribute, start, err);
        obey(&pen, command, values, strlen(kinds));
        if (command == 'M')
            letter = letter == 'M' ? 'L' : 'l';
    }
    if (svg_is(node, "polygon") && pen.last)
        obey(&pen, 'Z', (const double[2]){0}, 0);
    return true;
}

static struct point read_pair(const struct svg_node *node, const char *x, const char *y,
                              struct point viewport) {
    return (struct point){svg_length(svg_attribute(node, x), viewport.x, 0),
                          svg_length(svg_attribute(node, y), viewport.y, 0)};
}

/* Where one of rx and ry is missing, the other stands for it. */
static struct point read_radii(const struct svg_node *node, struct point viewport) {
    struct point radii = read_pair(node, "rx", "ry", viewport);
    return (struct point){svg_length(svg_attribute(node, "rx"), viewport.x, radii.y),
                          svg_length(svg_attribute(node, "ry"), viewport.y, radii.x)};
}

static void add_ellipse(struct path *path, struct point centre, struct point radii) {
    if (radii.x <= 0 || radii.y <= 0)
        return;
    path_move_to(path, (struct point){centre.x + radii.x, centre.y});
    add_arc(path, (struct affine){radii.x, 0, 0, radii.y, centre.x, centre.y}, 0, 2 * M_PI);
}

static void add_rect(struct path *path, struct point corner, struct point size,
                     struct point radii) {
    if (size.x <= 0 || size.y <= 0)
        return;
    double rx = CLAMPED(radii.x, 0, size.x / 2), ry = CLAMPED(radii.y, 0, size.y / 2);
    struct point start = {corner.x + rx, corner.y};
    path_move_to(path, start);
    for (int quarter = 0; quarter < 4; quarter++) { /* clockwise from the top right */
        struct affine map = {.a = rx,
                             .d = ry,
                             .e = corner.x + (quarter < 2 ? size.x - rx : rx),
                             .f = corner.y + (quarter % 3 ? size.y - ry : ry)};
        double angle = (quarter - 1) * M_PI_2;
        path_line_to(path, affine_apply(map, (struct point){cos(angle), sin(angle)}));
        if (rx > 0 || ry > 0)
            add_arc(path, map, angle, M_PI_2);
    }
}

bool svg_outline_add(const struct svg_node *node, struct point viewport, struct path *path,
                     struct error *err) {
    if (svg_is(node, "path"))
        return add_data(node, "d", 0, path, err);
    if (svg_is(node, "polyline") || svg_is(node, "polygon"))
        return add_data(node, "points", 'M', path, err);
    if (svg_is(node, "line")) {
        path_move_to(path, read_pair(node, "x1", "y1", viewport));
        path_line_to(path, read_pair(node, "x2", "y2", viewport));
    } else if (svg_is(node, "rect")) {
        add_rect(path, read_pair(node, "x", "y", viewport),
                 read_pair(node, "width", "height", viewport), read_radii(node, viewport));
    } else if (svg_is(node, "ellipse")) {
        add_ellipse(path, read_pair(node, "cx", "cy", viewport), read_radii(node, viewport));
    } else if (svg_is(node, "circle")) {
        double radius = svg_length(svg_attribute(node, "r"), svg_diagonal(viewport), 0);
        add_ellipse(path, read_pair(node, "cx", "cy", viewport), (struct point){radius, radius});
    }
    return true;
}
