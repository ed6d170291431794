/* A job's fields, made into the scene that draws them. */
#pragma once

#include "api/job/job.h"
#include "renderer/assets/assets.h"
#include "renderer/godot/scene/motion.h"
#include "renderer/layers/stack.h"
#include "renderer/model/model.h"
#include "renderer/scene/scene.h"

/* A Godot scene, whose subject owns its nodes. */
struct scene_tree {
    struct scene_node *root;
    struct scene_clip *clips;
    struct motion motion;
};

/* Start from {0}. */
struct assembly {
    struct scene scene;
    struct output_plan plan;
    struct material *material; /* of the job's effect, shader or material; else NULL */
    struct slot main;          /* its TEXTURE */
    const struct listed_material *materials; /* all in the file of the job's material */
    const struct model *model;               /* if the job's mesh was read as one */
    struct scene_tree tree;                  /* of the job's scene */
    /* With layers, `scene` is just the background. */
    struct stack stack;
    struct assembly *layers;
};

/* The assembly borrows the job's `values`, and what the assets hold. Release it after a
 * failure too. */
bool assemble(const struct job *job, struct assets *assets, struct assembly *assembly,
              struct error *err);
void assembly_release(struct assembly *assembly);

/* Its two halves, for a layer. Between them the caller settles the scene's staging. */
bool assemble_load(const struct job *job, struct assets *assets, struct assembly *assembly,
                   struct job_defaults *own, struct error *err);
bool assemble_build(const struct job *job, struct assets *assets, struct assembly *assembly,
                    struct error *err);
