#include "renderer/scene/outline.h"

#include "renderer/scene/bounds.h"
#include "renderer/scene/survey.h"

#include <cglm/cglm.h>
#include <string.h>

/* Under a low light, this many times a thing's height of its shadow is kept in view. */
static const float LONGEST_SHADOW = 2;
/* Room for the blur of the shade under a thing, as a share of its radius. */
static const float SHADE_SPREAD = 0.04F;

void outline_orbit_axes(const struct staged_camera *staged, double u, double axes[3][3]) {
    double orbit[2];
    animated_at(&staged->orbit, u, orbit);
    double around = orbit[0] * M_PI / 180, up = orbit[1] * M_PI / 180;
    const double found[3][3] = {{cos(around), 0, -sin(around)},
                                {-sin(up) * sin(around), cos(up), -sin(up) * cos(around)},
                                {cos(up) * sin(around), sin(up), cos(up) * cos(around)}};
    memcpy(axes, found, sizeof found);
}

/* Moves points along the light, to where their shadows fall on the floor. */
static void drop_to_floor(const struct scene *scene, double u, vec3 *points, size_t count) {
    vec3 light;
    scene_light_direction(scene, u, light);
    float fall = fmaxf(-light[1], hypotf(light[0], light[2]) / LONGEST_SHADOW);
    float level = scene->shot.ground[0][1];
    for (size_t i = 0; i < count; i++) {
        if (light[1] < 0)
            glm_vec3_muladds(light, (points[i][1] - level) / fall, points[i]);
        points[i][1] = level;
    }
}

static void add_footprint(void *context, double u, vec3 *points, size_t count) {
    (void)u;
    for (size_t i = 0; i < count; i++)
        bounds_grow(((struct scene *)context)->shot.ground, points[i]);
}

static void add_shadow(void *context, double u, vec3 *points, size_t count) {
    drop_to_floor(context, u, points, count);
    add_footprint(context, u, points, count);
}

bool outline_find_ground(struct scene *scene, struct error *err) {
    vec3 *ground = scene->shot.ground;
    glm_aabb_invalidate(ground);
    if (!survey_points(scene, true, add_footprint, scene, err))
        return false;
    if (!glm_aabb_isvalid(ground))
        memset(ground, 0, sizeof scene->shot.ground);
    /* A little under the lowest point, so that a flat underside does not lie in the floor. */
    ground[0][1] = ground[1][1] = ground[0][1] - 0.001F * (float)scene->shot.radius;
    return survey_points(scene, true, add_shadow, scene, err);
}

/* Extremes of the points as the orbiting camera sees them, across and up. */
struct outline {
    const struct scene *scene;
    float slopes[2];  /* of the planes through the camera that the outline must touch */
    bool is_on_frame; /* the extremes are of the picture, and not of those planes */
    float low[2], high[2], nearest;
};

static void add_seen(struct outline *outline, double u, vec3 *points, size_t count) {
    const struct shot *shot = &outline->scene->shot;
    double axes[3][3];
    outline_orbit_axes(&outline->scene->staging.camera, u, axes);
    for (size_t i = 0; i < count; i++) {
        vec3 seen = {0};
        for (int axis = 0; axis < 3; axis++)
            for (int k = 0; k < 3; k++)
                seen[axis] += (float)(axes[axis][k] * (points[i][k] - shot->pivot[k]));
        outline->nearest = GREATER(seen[2], outline->nearest);
        for (int axis = 0; axis < 2; axis++) {
            float at = seen[axis], spread = outline->slopes[axis] * seen[2];
            if (outline->is_on_frame) {
                at = (float)((at - shot->shift[axis]) / (1 - seen[2] / shot->distance));
                spread = 0;
            }
            outline->low[axis] = LESSER(at - spread, outline->low[axis]);
            outline->high[axis] = GREATER(at + spread, outline->high[axis]);
        }
    }
}

static void add_points(void *context, double u, vec3 *points, size_t count) {
    struct outline *outline = context;
    add_seen(outline, u, points, count);
    if (!outline->scene->staging.has_floor)
        return;
    const struct shot *shot = &outline->scene->shot;
    for (size_t i = 0; i < count; i++) {
        vec3 under = {points[i][0], shot->ground[0][1] - SHADE_SPREAD * (float)shot->radius,
                      points[i][2]};
        add_seen(outline, u, &under, 1);
    }
    drop_to_floor(outline->scene, u, points, count);
    add_seen(outline, u, points, count);
}

static bool trace(struct scene *scene, struct outline *outline, struct error *err) {
    outline->low[0] = outline->low[1] = INFINITY;
    outline->high[0] = outline->high[1] = outline->nearest = -INFINITY;
    return survey_points(scene, true, add_points, outline, err);
}

/* Perspective makes the near side larger, so the axis with room to spare is centred afterwards. */
static bool centre(struct scene *scene, int axis, struct error *err) {
    struct outline outline = {scene, .is_on_frame = true};
    if (!trace(scene, &outline, err))
        return false;
    double nearness = 1 - fmax(outline.nearest, 0) / scene->shot.distance / 2;
    scene->shot.shift[axis] += (outline.low[axis] + outline.high[axis]) / 2 * nearness;
    return true;
}

bool outline_fill_frame(struct scene *scene, double fov, double *nearest, struct error *err) {
    const struct staged_camera *staged = &scene->staging.camera;
    struct shot *shot = &scene->shot;
    bool is_flat = staged->projection == PROJECTION_ORTHOGONAL;
    double up = staged->fill * (is_flat ? 1 : tan(fov * M_PI / 360));
    const double room[2] = {up * viewport_aspect(&scene->viewport), up};
    struct outline outline = {scene, {is_flat ? 0 : (float)room[0], is_flat ? 0 : (float)room[1]}};
    if (!trace(scene, &outline, err))
        return false;
    if (!isfinite(outline.nearest))
        return true;
    double needs[2];
    for (int axis = 0; axis < 2; axis++) {
        double shift = staged->has_target ? 0 : (outline.low[axis] + outline.high[axis]) / 2;
        shot->shift[axis] = shift;
        needs[axis] = fmax(outline.high[axis] - shift, shift - outline.low[axis]) / room[axis];
    }
    double need = fmax(needs[0], needs[1]);
    *nearest = outline.nearest;
    if (is_flat) {
        shot->size = need > 0 ? 2 * need : shot->size;
        return true;
    }
    shot->distance = fmax(need, *nearest + 0.05 * shot->radius);
    return staged->has_target || centre(scene, needs[0] < needs[1] ? 0 : 1, err);
}
