/* Where the job's camera stands. Given no position, it is stood once for all frames. */
#pragma once

#include "renderer/base/error.h"
#include "renderer/scene/staging.h"

struct scene;

struct shot {
    double pivot[3];  /* that it orbits */
    double shift[2];  /* to its right and up, from looking straight at that */
    double distance;  /* from the pivot; 0 if the job gives a position */
    double size;      /* of an orthogonal view */
    double near, far; /* its planes */
    double radius;    /* of a sphere about the pivot that holds the subject in every frame */
    double farthest;  /* from the camera, of all that a shadow may fall on */
    vec3 ground[2];   /* the part of the floor that the subject stands over or shades */
};

bool shot_find(struct scene *scene, struct error *err);

void shot_eye(const struct shot *shot, const struct staged_camera *staged, double u, double eye[3],
              double target[3]);
void shot_camera(const struct shot *shot, const struct staged_camera *staged, double u,
                 struct camera *camera);

/* In radians, about the upright axis. */
float shot_first_azimuth(const struct staged_camera *staged);

/* How far away a sphere spans 90% of the shorter side of a frame. */
double shot_sphere_distance(double radius, double fov, double aspect);
