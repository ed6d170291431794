/* What Godot calls a CanvasItem: a Node2D or a Control, of any class. They form trees of their own,
 * which any other node cuts. They live in the assets' arena. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node.h"
#include "renderer/scene/canvas_list.h"

/* Any of these may be NULL. */
struct canvas_node;
struct canvas_class {
    /* What it keeps is the node's `loaded`. */
    bool (*load)(struct assets *assets, struct canvas_node *self, struct error *err);
    void (*release)(struct canvas_node *self);
    /* Adds what it shows, as copies of `item`, which lacks only a mesh and a texture. */
    bool (*add)(struct canvas_node *self, struct canvas_item item, double time,
                struct canvas_list *list, struct error *err);
    /* Of a Node2D: the rectangle that the Controls below it are anchored to. */
    vec4s (*anchor_rect)(const struct canvas_node *self, double time);
    /* Of a Control: the least size that it needs, and the places that it gives its children. */
    vec2s (*measure)(const struct canvas_node *self);
    void (*arrange)(struct canvas_node *self);
};

extern const struct canvas_class sprite_2d_class, animated_sprite_class, polygon_2d_class,
    color_rect_class, texture_rect_class, viewport_container_class, box_container_class,
    grid_container_class, margin_container_class, center_container_class, aspect_container_class;

struct canvas_node {
    struct scene_node *node;
    const struct canvas_class *class;
    bool is_control;
    struct canvas_node *parent, *first_child, *last_child, *next_sibling;
    struct material *given_material; /* its own or its parent's; or NULL */
    struct material *material;       /* that it is drawn in, with its instance uniforms */
    const char **parameters;
    void *loaded;

    /* The rest is worked out for each frame. Rectangles are x, y, width and height. */
    vec4s rect;       /* a Control's, in its parent */
    vec2s least;      /* a Control's least size */
    bool is_arranged; /* its parent has set `rect` */
    bool is_visible;
    mat4s transform; /* to its canvas */
    enum texture_filter filter;
    enum texture_repeat repeat;
};

bool canvas_node_is_one(const struct scene_node *node);

/* Whether nodes of its class are drawn or laid out here. */
bool canvas_node_knows(const struct scene_node *node);

/* Loads it, as the last child of `parent` unless that is NULL. Release `*out` after a
 * failure too. */
bool canvas_node_load(struct assets *assets, struct scene_node *node, struct canvas_node *parent,
                      struct canvas_node **out, struct error *err);

/* Below it too. */
void canvas_node_release(struct canvas_node *self);

/* Sets the transform and the rest for it and all below it. Controls have been laid out. `outside`
 * stands in for the parent that it lacks. */
void canvas_node_place(struct canvas_node *self, const struct canvas_node *outside,
                       bool snaps_controls);

/* Godot's Transform2D of these. */
mat4s canvas_transform(vec2s position, float rotation, vec2s scale, float skew);

/* Its `rotation_degrees` or its `rotation`, in radians. */
float canvas_rotation(const struct scene_node *node);

/* A property of 32 bits. */
static inline uint32_t canvas_mask(const struct scene_node *node, const char *name,
                                   uint32_t usual) {
    double bits = variant_number(node_value(node, name), usual);
    return bits >= 0 && bits <= UINT32_MAX ? (uint32_t)bits : usual;
}

/* Its properties as they stand now. Each takes the name, and what its variant_ function takes. */
#define canvas_bool(self, name, ...) variant_bool(node_value((self)->node, name), __VA_ARGS__)
#define canvas_int(self, name, ...) variant_int(node_value((self)->node, name), __VA_ARGS__)
#define canvas_float(self, name, ...)                                                              \
    ((float)variant_number(node_value((self)->node, name), __VA_ARGS__))
#define canvas_vec2(self, name, ...) variant_vec2(node_value((self)->node, name), __VA_ARGS__)
#define canvas_vec4(self, name, ...) variant_vec4(node_value((self)->node, name), __VA_ARGS__)
