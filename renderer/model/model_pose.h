/* One use of a model: where its nodes stand, and the meshes that this bends. */
#pragma once

#include "renderer/model/model.h"

struct transform;

/* A surface at a node that shows it. */
struct posed_surface {
    struct mesh *mesh; /* the model's, or the pose's own if it is skinned or morphed */
    mat4 transform;    /* into the model's space; where it mirrors, the front is clockwise */
    const struct transform *exact; /* the same in doubles */
    int node, surface, material;
};

struct model_pose {
    struct model *model;

    /* For the caller to change, and then to call model_pose_update(). */
    struct trs *nodes;
    float *weights; /* as the model's */
    bool *hidden;   /* for each node, and so for all below it */

    /* As of the last update. Each mesh keeps its address. */
    struct posed_surface *surfaces;
    int surface_count;
    unsigned revision; /* goes up with each update that changed anything */

    struct pose_work *work;
};

/* At rest, and not yet updated. Borrows `model`. NULL when out of memory. */
struct model_pose *model_pose_create(struct model *model, struct error *err);
void model_pose_destroy(struct model_pose *pose);

/* Puts the nodes and weights back. What is hidden stays so. */
void model_pose_rest(struct model_pose *pose);

/* Moves what the clip has tracks for to where it is after `seconds`, as Godot plays it. */
void model_pose_play(struct model_pose *pose, const struct clip *clip, double seconds);

/* Hides the nodes whose names match, where `*` stands for anything. Gives their count. */
int model_pose_hide(struct model_pose *pose, const char *pattern);

/* Lists the surfaces in view, and bends those whose joints or weights have changed. */
void model_pose_update(struct model_pose *pose);
