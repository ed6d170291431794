/* The properties that a job's `set` and a scene's animations change. A channel leads to one: a
 * node's own, or that of a resource which the node holds. All of it lives in the assets' arena. */
#pragma once

#include "renderer/godot/resources.h"
#include "renderer/godot/scene/node.h"

enum { CHANNEL_MOST_NUMBERS = 16 };

/* Start with just `assets`. */
struct node_channels {
    struct assets *assets;
    struct node_channel *first;
};

/* A whole property, or one number of it. */
struct node_channel_part {
    struct node_channel *channel; /* NULL if the path leads nowhere */
    int component;                /* or -1 */
};

/* `path` follows the node's in a NodePath: "position:x", "material:shader_parameter/speed".
 * A material that `is_shared` changes for all the nodes that have it, as under an animation; any
 * other resource is copied for this node. Before the nodes are loaded. */
bool node_channel_open(struct node_channels *channels, struct scene_node *node, const char *path,
                       bool is_shared, struct node_channel_part *part, struct error *err);

/* What the files give it; or NULL. */
const struct variant *node_channel_base(struct node_channel_part part);

/* Each gives it the value that the nodes are loaded with. After the second, no animation changes
 * it. */
void node_channel_start(struct node_channel_part part, const struct variant *value);
void node_channel_hold(struct node_channel_part part, const struct variant *value);

/* Says that node_channel_write() will give it values. `choices` is an array of them, or NULL. */
void node_channel_drive(struct node_channel_part part, const struct variant *choices);

/* Just before the nodes are loaded, and just after. The second warns of what cannot change from
 * frame to frame. */
bool node_channels_attach(struct node_channels *channels, struct error *err);
bool node_channels_settle(struct node_channels *channels, struct error *err);

/* For each frame: reset all, write some, and apply all. */
void node_channels_reset(const struct node_channels *channels);
void node_channel_write(struct node_channel_part part, const struct variant *value);
void node_channels_apply(const struct node_channels *channels);

/* Whether something has asked for it. */
bool node_channel_is_read(struct node_channel_part part);
