/* Shadow maps: each light's view of the depth, as tiles of one atlas. */
#pragma once

#include "renderer/draw/plan.h"

enum { MOST_SHADOW_TILES = CUBE_FACES };

struct shadow_tile {
    struct camera camera;
    struct rect place; /* in the atlas; empty where nothing casts a shadow */
    /* Of a sun's split: */
    float end;        /* how far from the camera it serves */
    float texel;      /* a texel's side, in the world */
    float bias, blur; /* in the world, and in texels */
};

/* A sun has a tile for each split, a spot light one, and an omni light six in a row. */
struct light_shadow {
    bool is_drawn;
    mat4 space; /* from the world's to the light's own */
    struct shadow_tile tiles[MOST_SHADOW_TILES];
    int tile_count;
};

/* Gives one for each of the world's lights, in the state's arena, or NULL. Leaves the built-ins
 * with the last tile's view. */
struct light_shadow *shadows_draw(struct draw_state *state, const struct plan *plan);

/* Fills the built-ins of the sun or the lamp in `slot`, which hold the camera's view. */
void shadows_set(struct builtins *builtins, int slot, const struct light *light,
                 const struct light_shadow *shadow);
