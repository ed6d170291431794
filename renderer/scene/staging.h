/* How a job arranges what it draws: the frame, and the model's place, the camera and the light. */
#pragma once

#include "renderer/base/color.h"
#include "renderer/scene/animation.h"
#include "renderer/scene/viewport.h"

struct staged_model {
    struct animated position, rotation, scale; /* three numbers each */
};

struct staged_camera {
    struct animated position, target, fov, size;
    struct animated orbit; /* azimuth and elevation, in degrees */
    bool has_position, has_target, has_orbit, has_size;
    enum projection projection;
    double fill; /* 0 to frame a sphere round the mesh, and not its outline */
};

struct staged_light {
    struct animated direction, color, energy, ambient;
    bool has_direction, casts_shadows;
};

struct staging {
    int width, height, margin;
    bool antialias, has_floor;
    struct color background;
    enum backdrop_fit fit;
    struct sequence sequence;
    struct animated modulate;
    struct staged_model model;
    struct staged_camera camera;
    struct staged_light light;
};

/* Where the model stands in a frame, with the turn of that frame's view. */
void staging_model_matrix(const struct staging *staging, int frame, mat4 model);
