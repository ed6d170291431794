/* The camera of the 3D world, and its matrices as Forward+ has them. */
#pragma once

#include <cglm/types.h>
#include <stdbool.h>
#include <stdint.h>

enum projection { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGONAL, PROJECTION_PANORAMA };

struct camera {
    mat4 view; /* from the world's space to its own, where it looks along -z */
    enum projection projection;
    double fov;       /* in degrees, for a perspective */
    double size;      /* in units, for an orthogonal view */
    bool keeps_width; /* those two measure across the frame, and not down it */
    double near, far;
    uint32_t layers; /* of the items that it sees */
};

/* At the origin, with the defaults of Godot's Camera3D. */
struct camera camera_defaults(void);

void camera_look_at(struct camera *camera, vec3 eye, vec3 target);

/* Stands it where a node with this transform is. Scale is ignored. */
void camera_place(struct camera *camera, mat4 transform);
void camera_transform(const struct camera *camera, mat4 transform);

/* Half the width and height of what it sees at a distance, in a frame of this width over height. */
void camera_extent(const struct camera *camera, double aspect, double distance, vec2 half);

/* y is down in clip space, and depth runs from 1 (near) to 0 (far). */
void camera_projection(const struct camera *camera, double aspect, mat4 projection);
