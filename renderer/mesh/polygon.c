/* Clips one ear after another: a corner that bends outward, and whose triangle holds no other. */
#include "renderer/mesh/polygon.h"

struct outline {
    const vec3s *points;
    vec3s normal;
    bool is_convex;
    uint16_t next[POLYGON_MAX_CORNERS];
};

/* Positive where the way from a over b to c turns as the outline does. */
static float bend(const struct outline *outline, int a, int b, int c) {
    const vec3s *points = outline->points;
    return glms_vec3_dot(outline->normal, glms_vec3_cross(glms_vec3_sub(points[b], points[a]),
                                                          glms_vec3_sub(points[c], points[b])));
}

/* A corner may come twice, where the outline goes in to a hole and out again. */
static bool holds(const struct outline *outline, int a, int b, int c, int corner) {
    const vec3s *points = outline->points;
    return bend(outline, a, b, corner) >= 0 && bend(outline, b, c, corner) >= 0 &&
           bend(outline, c, a, corner) >= 0 && !glms_vec3_eqv(points[corner], points[a]) &&
           !glms_vec3_eqv(points[corner], points[b]) && !glms_vec3_eqv(points[corner], points[c]);
}

static bool is_ear(const struct outline *outline, int a, int b, int c) {
    if (!(bend(outline, a, b, c) > 0))
        return false;
    for (int corner = outline->next[c]; corner != a; corner = outline->next[corner])
        if (holds(outline, a, b, c, corner))
            return false;
    return true;
}

static void trace(struct outline *outline, const vec3s *points, int count) {
    outline->points = points;
    outline->normal = glms_vec3_zero();
    for (int i = 2; i < count; i++)
        outline->normal =
            glms_vec3_add(outline->normal, glms_vec3_cross(glms_vec3_sub(points[i - 1], points[0]),
                                                           glms_vec3_sub(points[i], points[0])));
    outline->is_convex = true;
    for (int i = 0; i < count; i++) {
        outline->next[i] = (uint16_t)((i + 1) % count);
        outline->is_convex &= !(bend(outline, i, (i + 1) % count, (i + 2) % count) < 0);
    }
}

void polygon_cut(const vec3s *points, int count, int (*triangles)[3]) {
    if (count < 3)
        return;
    struct outline outline;
    trace(&outline, points, count);
    for (int a = 0, left = count, misses = 0; left >= 3;) {
        int b = outline.next[a], c = outline.next[b];
        /* An outline that crosses itself may have no ear; the rest of it is fanned. */
        outline.is_convex |= left == 3 || misses > left;
        if (outline.is_convex || is_ear(&outline, a, b, c)) {
            memcpy(*triangles++, (int[]){a, b, c}, sizeof *triangles);
            outline.next[a] = (uint16_t)c;
            left--;
            misses = 0;
        } else {
            a = b;
            misses++;
        }
    }
}
