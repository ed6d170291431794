/* The 3D subjects of a job: a mesh in one material, or a model that may play a clip. They borrow
 * all that they are given, and each is NULL on failure. */
#pragma once

#include "renderer/model/model_pose.h"
#include "renderer/scene/subject.h"

/* `mesh` may be NULL, for a world with nothing in it. */
struct subject *model_subject_of_mesh(struct mesh *mesh, struct material *material,
                                      struct arena *arena, struct error *err);

struct model_use {
    struct model_pose *pose; /* which the subject takes over, after a failure too */
    const struct clip *clip; /* or NULL */
    bool fit, z_up;
    /* Either one for each of the model's, or one for all of it. */
    struct material **materials, *material;
    /* That one is given each surface's own colour and texture. Else it gets one merged mesh. */
    bool passes_colors;
};

struct subject *model_subject_create(struct model_use use, struct arena *arena, struct error *err);
