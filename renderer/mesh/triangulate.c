#include "renderer/mesh/triangulate.h"

#include <string.h>

struct polygon {
    const struct vertex *vertices;
    uint32_t *ring;
    size_t count;
};

static const float *corner(const struct polygon *polygon, size_t index) {
    return polygon->vertices[polygon->ring[index % polygon->count]].position;
}

/* Twice the triangle's area, with the sign of its winding. */
static double turn(const float *a, const float *b, const float *c) {
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

static void wind_positively(struct polygon *polygon) {
    double area = 0;
    for (size_t i = 1; i + 1 < polygon->count; i++)
        area += turn(corner(polygon, 0), corner(polygon, i), corner(polygon, i + 1));
    for (size_t low = 0, high = polygon->count - 1; area <= 0 && low < high; low++, high--) {
        uint32_t index = polygon->ring[low];
        polygon->ring[low] = polygon->ring[high];
        polygon->ring[high] = index;
    }
}

/* Whether the three corners from `first` on turn inwards, with no other within them. A lenient test
 * lets them lie in a line, and lets others touch them. */
static bool is_ear(const struct polygon *polygon, size_t first, bool is_lenient) {
    const float *a = corner(polygon, first), *b = corner(polygon, first + 1);
    const float *c = corner(polygon, first + 2);
    double slack = is_lenient ? 1e-5 : -1e-5;
    if (!(turn(a, b, c) > -slack))
        return false;
    for (size_t i = 3; i < polygon->count; i++) {
        const float *point = corner(polygon, first + i);
        if (turn(a, b, point) > slack && turn(b, c, point) > slack && turn(c, a, point) > slack)
            return false;
    }
    return true;
}

/* Ears are taken in the order that gives Godot's diagonals, which UVs and colours show. */
size_t triangulate(const struct vertex *vertices, uint32_t *ring, size_t count, uint32_t *indices) {
    if (count < 3)
        return 0;
    struct polygon polygon = {vertices, ring, count};
    wind_positively(&polygon);
    size_t written = 0, misses = 0;
    for (size_t first = count - 1; polygon.count >= 3; first %= polygon.count) {
        if (misses == 2 * polygon.count)
            return 0;
        if (!is_ear(&polygon, first, misses >= polygon.count)) {
            misses++;
            first++;
            continue;
        }
        for (size_t i = 0; i < 3; i++)
            indices[written++] = ring[(first + i) % polygon.count];
        first = (first + 1) % polygon.count;
        memmove(ring + first, ring + first + 1, (--polygon.count - first) * sizeof *ring);
        misses = 0;
    }
    return written;
}
