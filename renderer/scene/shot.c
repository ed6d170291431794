#include "renderer/scene/shot.h"

#include "renderer/scene/bounds.h"
#include "renderer/scene/outline.h"
#include "renderer/scene/survey.h"

#include <cglm/cglm.h>

static const double SPHERE_FILL = 0.9;

double shot_sphere_distance(double radius, double fov, double aspect) {
    double half_short_side = tan(fov * M_PI / 360) * fmin(aspect, 1);
    return radius / sin(atan(SPHERE_FILL * half_short_side));
}

struct sphere {
    vec3 box[2], center;
    float radius;
};

static void add_to_box(void *context, double u, vec3 *points, size_t count) {
    (void)u;
    for (size_t i = 0; i < count; i++)
        bounds_grow(((struct sphere *)context)->box, points[i]);
}

static void add_to_radius(void *context, double u, vec3 *points, size_t count) {
    (void)u;
    struct sphere *sphere = context;
    float square = 0;
    for (size_t i = 0; i < count; i++) {
        float own = glm_vec3_distance2(points[i], sphere->center);
        square = GREATER(own, square);
    }
    sphere->radius = fmaxf(sphere->radius, sqrtf(square));
}

/* Round the subject, before the model's matrix. */
static bool find_sphere(struct scene *scene, struct sphere *sphere, struct error *err) {
    *sphere = (struct sphere){0};
    glm_aabb_invalidate(sphere->box);
    if (!survey_points(scene, false, add_to_box, sphere, err))
        return false;
    if (glm_aabb_isvalid(sphere->box))
        glm_aabb_center(sphere->box, sphere->center);
    return survey_points(scene, false, add_to_radius, sphere, err);
}

/* At the sphere's mean centre, leaving out model.position, which is there to move it off centre. */
static void aim(const struct staging *staging, struct sphere *sphere, double pivot[3]) {
    int length = sequence_length(&staging->sequence);
    if (staging->camera.has_target || staging->camera.has_position) {
        animated_at(&staging->camera.target, 0, pivot);
        return;
    }
    for (int frame = 0; frame < length; frame++) {
        mat4 model;
        vec3 center;
        staging_model_matrix(staging, frame, model);
        glm_mat4_mulv3(model, sphere->center, 0, center);
        for (int i = 0; i < 3; i++)
            pivot[i] += (double)center[i] / length;
    }
}

static double reach_from(const struct staging *staging, const double *pivot,
                         struct sphere *sphere) {
    vec3 aimed = {(float)pivot[0], (float)pivot[1], (float)pivot[2]};
    double radius = 0;
    for (int frame = 0; frame < sequence_length(&staging->sequence); frame++) {
        mat4 model;
        vec3 center, scale;
        staging_model_matrix(staging, frame, model);
        glm_mat4_mulv3(model, sphere->center, 1, center);
        glm_decompose_scalev(model, scale);
        radius =
            fmax(radius, glm_vec3_distance(center, aimed) + sphere->radius * glm_vec3_max(scale));
    }
    return radius > 0 ? radius : 1;
}

static bool stand_back(struct scene *scene, struct error *err) {
    const struct staging *staging = &scene->staging;
    struct shot *shot = &scene->shot;
    double fov = 180, aspect = viewport_aspect(&scene->viewport), nearest = shot->radius;
    for (int frame = 0; frame < staging->sequence.frames; frame++)
        fov = fmin(fov, animated_number(&staging->camera.fov, scene_moment(scene, frame).u));
    shot->distance = shot_sphere_distance(shot->radius, fov, aspect);
    shot->size = 2 * shot->radius / SPHERE_FILL / fmin(aspect, 1);
    if (staging->camera.fill > 0 && !outline_fill_frame(scene, fov, &nearest, err))
        return false;

    /* Godot's planes would cut a mesh that is kept in millimetres or in kilometres. */
    double gap = shot->distance - nearest;
    bool is_orthogonal = staging->camera.projection == PROJECTION_ORTHOGONAL;
    if (gap < 2 * shot->near || shot->distance > shot->far / 10 || is_orthogonal) {
        shot->near = gap / 2;
        shot->far = (shot->distance + shot->radius) * 2;
    }
    return true;
}

static void find_farthest(struct scene *scene) {
    struct shot *shot = &scene->shot;
    double reach = shot->radius;
    if (scene->staging.has_floor)
        reach += glm_aabb_radius(shot->ground);
    for (int frame = 0; frame < scene->staging.sequence.frames; frame++) {
        double eye[3], target[3];
        shot_eye(shot, &scene->staging.camera, scene_moment(scene, frame).u, eye, target);
        double away =
            hypot(hypot(eye[0] - shot->pivot[0], eye[1] - shot->pivot[1]), eye[2] - shot->pivot[2]);
        shot->farthest = fmax(shot->farthest, away + reach);
    }
}

bool shot_find(struct scene *scene, struct error *err) {
    const struct staging *staging = &scene->staging;
    struct shot *shot = &scene->shot;
    struct camera usual = camera_defaults();
    *shot = (struct shot){.near = usual.near, .far = usual.far};
    bool is_automatic = !staging->camera.has_position && scene_uses_staged_camera(scene);
    if (!is_automatic && !staging->has_floor && !staging->light.casts_shadows)
        return true;
    struct sphere sphere;
    if (!find_sphere(scene, &sphere, err))
        return false;
    aim(staging, &sphere, shot->pivot);
    shot->radius = reach_from(staging, shot->pivot, &sphere);
    if ((staging->has_floor && !outline_find_ground(scene, err)) ||
        (is_automatic && !stand_back(scene, err)))
        return false;
    find_farthest(scene);
    return true;
}

void shot_eye(const struct shot *shot, const struct staged_camera *staged, double u, double eye[3],
              double target[3]) {
    animated_at(&staged->position, u, eye);
    animated_at(&staged->target, u, target);
    if (staged->has_position)
        return;
    double axes[3][3];
    outline_orbit_axes(staged, u, axes);
    for (int i = 0; i < 3; i++) {
        double centre = shot->pivot[i] + shot->shift[0] * axes[0][i] + shot->shift[1] * axes[1][i];
        eye[i] = centre + shot->distance * axes[2][i];
        target[i] = staged->has_target ? target[i] : centre;
    }
}

void shot_camera(const struct shot *shot, const struct staged_camera *staged, double u,
                 struct camera *camera) {
    double from[3], to[3], axes[3][3];
    shot_eye(shot, staged, u, from, to);
    outline_orbit_axes(staged, u, axes);
    vec3 eye = {(float)from[0], (float)from[1], (float)from[2]};
    vec3 target = {(float)to[0], (float)to[1], (float)to[2]};
    *camera = camera_defaults();
    camera_look_at(camera, eye, target);
    /* An orbit knows which way is up even when it looks straight down, or goes over the top. */
    if (!staged->has_position && axes[1][1] < 1e-3)
        glm_lookat(eye, target, (vec3){(float)axes[1][0], (float)axes[1][1], (float)axes[1][2]},
                   camera->view);
    camera->projection = staged->projection;
    camera->fov = animated_number(&staged->fov, u);
    camera->near = shot->near;
    camera->far = shot->far;
    camera->size = staged->has_position
                       ? 2 * tan(camera->fov * M_PI / 360) * glm_vec3_distance(eye, target)
                       : shot->size;
    if (staged->has_size)
        camera->size = animated_number(&staged->size, u);
}

float shot_first_azimuth(const struct staged_camera *staged) {
    vec3 eye, target, orbit;
    animated_floats(&staged->position, 0, eye);
    animated_floats(&staged->target, 0, target);
    animated_floats(&staged->orbit, 0, orbit);
    return staged->has_position ? atan2f(eye[0] - target[0], eye[2] - target[2])
                                : glm_rad(orbit[0]);
}
