/* One job's subject as the job stages it: a viewport for each frame. No GL is called here. */
#pragma once

#include "renderer/scene/shot.h"
#include "renderer/scene/staging.h"
#include "renderer/scene/subject.h"

enum lighting {
    LIGHTING_GIVEN, /* the environment is as it stands */
    LIGHTING_PLAIN, /* its ambient light is the staging's */
    LIGHTING_STUDIO /* it and the light turn to where the camera starts */
};

struct scene {
    /* The caller fills these. All that they point to must outlive the scene. */
    struct staging staging;
    struct subject *subject;
    struct texture *backdrop;
    struct environment *environment; /* the job's; NULL for the subject's own */
    enum lighting lighting;
    struct quality quality;
    bool frames_canvas;              /* camera.fill applies, though the subject may be 2D */
    struct material *floor_material; /* if the staging has a floor */

    /* scene_build() makes these. */
    struct viewport viewport;
    struct shot shot;
    struct mesh floor;
    mat4 canvas_framing;
};

/* Stands the automatic camera and the floor, once for all frames. */
bool scene_build(struct scene *scene, struct error *err);

/* Releases its subject too. Also for a scene that was never built. */
void scene_release(struct scene *scene);

struct moment scene_moment(const struct scene *scene, int frame);

/* Makes the viewport that of a frame. */
bool scene_update(struct scene *scene, int frame, struct error *err);

/* The first step of that: the subject alone, and before the model's matrix. */
bool scene_update_subject(struct scene *scene, int frame, struct error *err);

/* Whether the job's camera is used, and not the subject's own. */
bool scene_uses_staged_camera(const struct scene *scene);

/* The way that the job's light shines. */
void scene_light_direction(const struct scene *scene, double u, vec3 direction);
