/* A mesh that is ready to draw, with its bounds. */
#pragma once

#include "renderer/image/image.h"
#include "renderer/scene/camera.h"
#include "renderer/scene/geometry.h"
#include "renderer/scene/pose.h"

enum { MODEL_GRID = 5, MODEL_CELLS = MODEL_GRID * MODEL_GRID * MODEL_GRID };

struct drawn_mesh {
    struct geometry geometry;
    struct sphere bounds;
    /* A box round the vertices of each cell of a grid: far tighter on screen than one box. */
    vec3 boxes[MODEL_CELLS][2];
    size_t size; /* in bytes */
};

struct drawn_mesh *drawn_mesh_create(const struct mesh *mesh, struct error *err);
void drawn_mesh_destroy(struct drawn_mesh *model);

/* The pixels of the frame that the mesh may touch, if no shader moves it. */
struct rect drawn_mesh_screen_box(struct drawn_mesh *model, struct pose *pose);
