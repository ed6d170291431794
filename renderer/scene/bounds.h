/* Where a mesh is: in its own space, and on the screen. */
#pragma once

#include "renderer/image/image.h"
#include "renderer/mesh/mesh.h"

#include <cglm/types.h>

enum { BOUNDS_GRID = 5 };

struct bounds {
    vec3 box[2];
    /* A box round the vertices of each cell of a grid: far tighter on screen than one box. */
    vec3 cells[BOUNDS_GRID * BOUNDS_GRID * BOUNDS_GRID][2];
    int cell_count;
};

void bounds_measure(struct bounds *bounds, const struct mesh *mesh);

/* Grows a box to hold a point. */
void bounds_grow(vec3 box[2], const float *point);

/* The pixels of a frame that the mesh may touch, if no shader moves it. */
struct rect bounds_on_screen(struct bounds *bounds, mat4 to_clip, int width, int height);

/* A ball is a centre and a radius. */
bool bounds_meet_ball(vec3 box[2], const float *ball);
