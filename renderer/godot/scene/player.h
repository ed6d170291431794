/* AnimationPlayer: the animations that a scene has, and their tracks as a pure function of time. */
#pragma once

#include "renderer/godot/scene/node_channel.h"

struct scene_clip {
    const char *name; /* with its library's before a slash, if that has one */
    struct scene_node *player;
    const struct variant *animation; /* a reference */
    struct scene_clip *next;
};

/* Those of all the players below `root`, in the files' order. They live in the assets' arena. */
bool player_list_clips(struct assets *assets, struct scene_node *root, struct scene_clip **clips,
                       struct error *err);

/* Start from {0}. */
struct playback {
    struct playing_track *tracks, **end;
    double seconds; /* of the longest animation */
};

/* Opens the channels of the clips with this name, or with NULL of each player's autoplay. */
bool player_start(struct playback *playback, const struct scene_clip *clips, const char *name,
                  struct node_channels *channels, struct error *err);

/* Writes the channels. */
void player_advance(const struct playback *playback, double seconds);
