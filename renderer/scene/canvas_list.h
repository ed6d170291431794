/* The 2D picture at one moment: a list of items, drawn first to last. They borrow all that they
 * point to. */
#pragma once

#include "renderer/mesh/mesh.h"
#include "renderer/scene/material.h"

#include <cglm/types.h>

/* A rectangle, in a viewport's pixels. */
struct placement {
    float x, y, width, height;
};

struct canvas_item {
    mat4 transform; /* from the mesh's space to the viewport's pixels */
    vec4 modulate;  /* sRGB */
    struct mesh *mesh;
    struct material *material;
    struct slot main; /* Godot's TEXTURE */
};

/* Start from {0}. */
struct canvas_list {
    struct canvas_item *items;
    size_t item_count;
    struct buffer item_memory;
    /* If set, the screen texture shows this over the background, though the picture does not. */
    struct texture *screen_only;
    struct placement screen_only_at;
};

void canvas_list_release(struct canvas_list *list);
void canvas_list_clear(struct canvas_list *list);

/* Adds an item at the origin, unmodulated. The caller may change it until the next is added. NULL
 * when out of memory. */
struct canvas_item *canvas_list_add(struct canvas_list *list, struct mesh *mesh,
                                    struct material *material, struct error *err);
