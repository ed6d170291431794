/* One job's scene: a program on a rectangle or a mesh, drawn a frame at a time. */
#pragma once

#include "renderer/output/output.h"
#include "renderer/scene/drawn_mesh.h"
#include "renderer/scene/painter.h"
#include "renderer/scene/picture.h"
#include "renderer/scene/pipeline.h"

struct scene {
    /* The caller fills these. All that they point to must outlive the scene. */
    struct painter *painter;
    struct staging staging;
    struct pipeline *pipeline;
    struct render_state state;
    struct animated *uniforms; /* one for each of the program's */
    struct picture **pictures; /* one for each of its samplers; NULL where unset */
    struct picture *main, *background;
    bool has_background; /* the job named one */
    struct drawn_mesh *model;

    /* scene_build() makes these. */
    struct binding *bindings;
    struct placement rectangle;
    struct geometry tiles; /* the parts of the rectangle where something may be drawn */
    struct rect tiles_box;
    bool reads_whole_texels;     /* so filtering the main texture would only cost time */
    struct target screen, depth; /* see screen.h */
};

bool scene_build(struct scene *scene, struct warnings *warnings, struct error *err);

/* Also for a scene that was never built. */
void scene_release(struct scene *scene);

/* The frame's pixels hold until the painter next draws. */
bool scene_draw(struct scene *scene, int index, struct frame *frame, struct error *err);
