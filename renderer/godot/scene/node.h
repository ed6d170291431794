/* A node of a Godot scene, with its instances put in place. It lives in the assets' arena. */
#pragma once

#include "renderer/godot/resource.h"

/* A property that the job or an animation gives a value, in the place of the file's. */
struct override {
    const char *name;
    const struct variant *value;   /* may change from frame to frame; NULL for the file's again */
    const struct variant *choices; /* an array of all that it may be, if it is keyed; or NULL */
    bool is_read;
    struct override *next;
};

struct scene_node {
    const char *name;
    const struct resource *resource; /* its class, and the properties that all its files give it */
    struct scene_node *parent, *first_child, *last_child, *next_sibling;
    struct scene_node *owner; /* the root of the scene that declares it; NULL for the outermost */
    struct override *overrides;
    /* tsearch() trees, which node_release() frees; the last is of the channels that lead from it */
    void *children_by_name, *overrides_by_name, *channels;
    struct properties bone_numbers; /* see skeleton_3d_index_bones() */
    void *loaded;                   /* what the loader of its class keeps */
};

/* Frees what the arena does not, below `root` too. */
void node_release(struct scene_node *root);

/* Makes it the last child, or the one at `index` if that is not negative. False when out of
 * memory. */
bool node_add_child(struct scene_node *parent, struct scene_node *child, int index);

/* By a NodePath without its properties: "../Body/Arm", "%Unique". NULL if there is none. */
struct scene_node *node_find(struct scene_node *from, const char *path);

/* The one after it, parents first, among `root` and all below; or NULL. */
struct scene_node *node_next(const struct scene_node *node, const struct scene_node *root);

/* As it stands now. NULL if nothing sets it, so that a variant_ getter gives its default. */
const struct variant *node_value(const struct scene_node *node, const char *name);

/* The property's override, which is made if there is none. NULL when out of memory. */
struct override *node_override(struct scene_node *node, const char *name, struct arena *arena);

/* A property that is looked up once, and read for each frame. */
struct node_property {
    const struct override *override;
    const struct variant *own;
};

struct node_property node_property(const struct scene_node *node, const char *name);

static inline const struct variant *node_property_value(struct node_property property) {
    return property.override && property.override->value ? property.override->value : property.own;
}

static inline bool node_is(const struct scene_node *node, const char *type) {
    return resource_is(node->resource, type);
}
