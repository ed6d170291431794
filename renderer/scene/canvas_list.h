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

/* The upright rectangle round it, once it is transformed. */
struct placement placement_moved(struct placement placement, mat4 transform);

/* What becomes of the screen texture just before an item. */
enum screen_change {
    SCREEN_KEPT,
    SCREEN_STALE, /* the next item that reads it has it copied */
    SCREEN_COPIED
};

struct canvas_item {
    mat4 transform; /* from the mesh's space to its canvas */
    mat4 view;      /* and from there to the viewport's pixels */
    vec4 modulate;  /* sRGB */
    vec4 region;    /* Godot's REGION_RECT */
    struct mesh *mesh;
    struct material *material;
    struct slot main; /* Godot's TEXTURE */
    struct placement clip;
    enum screen_change screen;

    /* These, and the colours of its vertices, count only for a scene's node. */
    bool is_of_node;
    vec4 tint;      /* of the whole canvas, after the shader */
    vec4 uv_limits; /* the least, then the most */
};

/* At the origin, unmodulated and unclipped. */
struct canvas_item canvas_item_defaults(void);

/* Start from {0}. */
struct canvas_list {
    struct canvas_item *items;
    size_t item_count;
    struct buffer item_memory;
    enum screen_change next_screen; /* the next item that is added takes it */
    /* If set, the screen texture shows this over the background, though the picture does not. */
    struct texture *screen_only;
    struct placement screen_only_at;
};

void canvas_list_release(struct canvas_list *list);
void canvas_list_clear(struct canvas_list *list);

bool canvas_list_add(struct canvas_list *list, const struct canvas_item *item, struct error *err);
