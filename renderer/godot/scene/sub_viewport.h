/* A SubViewport: a viewport of its own, and the texture that shows it. It is its node's `loaded`.
 */
#pragma once

#include "renderer/godot/scene/canvas_nodes.h"
#include "renderer/scene/viewport.h"

struct sub_viewport {
    struct scene_node *node;
    struct sub_viewport *next;
    struct canvas_nodes nodes;
    const struct canvas_nodes *outer_nodes; /* of the viewport that it lies in */
    struct viewport viewport;
    struct texture texture; /* has a size at all times, and pixels once this frame is drawn */
    enum { SUB_VIEWPORT_UNUSED, SUB_VIEWPORT_FILLING, SUB_VIEWPORT_FILLED } progress;
};

/* It lives in `arena`; NULL when out of memory. */
struct sub_viewport *sub_viewport_create(struct scene_node *node, struct arena *arena);
void sub_viewport_release(struct sub_viewport *sub);

/* For each frame, in this order. The first empties it and gives it its own size; a container may
 * give it another. The last is only for one that is shown. */
void sub_viewport_reset(struct sub_viewport *sub);
void sub_viewport_resize(struct sub_viewport *sub, vec2s size);
void sub_viewport_place(struct sub_viewport *sub, double time);
bool sub_viewport_fill(struct sub_viewport *sub, struct color clear_color, double time,
                       struct error *err);
