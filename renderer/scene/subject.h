/* What a job draws: a rectangle, a mesh, a model or a Godot scene. Each kind embeds this as its
 * first member, and lives in the arena that it was made in. */
#pragma once

#include "renderer/scene/viewport.h"

struct subject {
    /* Adds its items and lights to an emptied viewport, as they stand at this moment. What it adds
     * may depend on nothing else, since frames are drawn in any order. It may also set the world's
     * camera and environment, if it says below that it has them. */
    bool (*update)(struct subject *subject, struct viewport *viewport, struct moment moment,
                   struct error *err);
    /* These two may be NULL. The second says where the pen of its handwriting is, if it has one. */
    void (*release)(struct subject *subject);
    bool (*find_pen)(const struct subject *subject, struct moment moment, float pen[2]);

    bool has_world;
    bool has_camera, has_light, has_environment; /* of its own, so the job's are not needed */
    bool is_animated;                            /* its meshes may move from moment to moment */
    int width, height;                           /* the frame that suits it; or 0 */
    double seconds;                              /* how long it takes; or 0 */
};
