/* The rectangles that 2D nodes draw, and the textures on them. */
#pragma once

#include "renderer/godot/scene/canvas_node.h"

/* A texture, with what its class says of how a 2D node draws it. */
struct canvas_texture {
    const struct reference *reference;
    struct texture *texture; /* NULL if it cannot be drawn */
    bool clips_filter;
    enum texture_filter filter;
    enum texture_repeat repeat;
    struct canvas_texture *next;
};

/* Loads what `value` refers to, if anything, onto the front of `list`. */
bool canvas_texture_load(struct assets *assets, const struct variant *value,
                         struct canvas_texture **list, struct error *err);

/* Likewise for all that the node's `texture` is, or is keyed to become. */
bool canvas_texture_load_keyed(struct assets *assets, const struct scene_node *node,
                               struct canvas_texture **list, struct error *err);

/* NULL if there is nothing to draw. */
const struct canvas_texture *canvas_texture_find(const struct canvas_texture *list,
                                                 const struct variant *value);

/* Zero for NULL. */
vec2s canvas_texture_size(const struct canvas_texture *texture);

/* Makes it the item's TEXTURE. */
void canvas_texture_use(const struct canvas_texture *texture, struct canvas_item *item);

/* Start from {0}. As a node's `loaded`, it may be the first member of something larger. */
struct canvas_quad {
    struct canvas_texture *textures; /* that it may show */
    struct mesh mesh;                /* of the two arrays below */
    struct vertex corners[4];
    uint32_t indices[6];
};

/* A class's `load` and `release`, for a node that keeps a quad with its `texture`. */
bool canvas_quad_load(struct assets *assets, struct canvas_node *self, struct error *err);
void canvas_quad_release(struct canvas_node *self);

struct quad_picture {
    const struct canvas_texture *texture; /* NULL for a plain rectangle */
    vec4s place, source;                  /* in the node, and in the texture as it is laid out */
    bool flips[2];
    bool clips_filter; /* no texel beyond the source is read */
};

bool canvas_quad_add(struct canvas_quad *quad, struct quad_picture picture, struct canvas_item item,
                     struct canvas_list *list, struct error *err);
