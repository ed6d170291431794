/* What a frame of the 3D world needs, worked out from all its items before any is drawn. */
#pragma once

#include "renderer/draw/draw_state.h"
#include "renderer/draw/geometry.h"

/* A world's item in one of its material's passes. */
struct draw_item {
    struct world_item *source;
    const struct material *material;
    struct geometry *geometry;
    vec3 box[2];  /* in the world */
    bool is_seen; /* by the camera; it may cast a shadow either way */
    bool casts;   /* shadows */
    struct rect on_screen;
    struct index_list shown; /* the triangles that the camera may see; unset for all */
    float depth;
    size_t order;
};

struct plan {
    struct draw_item *items; /* in the order of drawing: the opaque ones, then the others */
    size_t count, opaque_count;
    struct rect box;    /* that the items may touch */
    struct rect *areas; /* the parts of that box that they do */
    size_t area_count;
    bool blends, adds_light, smooths_in_light, keeps_srgb, has_stencil, is_lit;
    bool reads_screen, reads_screen_mipmaps, reads_depth, reads_normals;
};

/* Needs the camera in the state's built-ins. The plan lives in the state's arena. */
bool plan_frame(struct draw_state *state, struct plan *plan);

static inline bool draw_item_is_opaque(const struct draw_item *item) {
    return item->material->state.blend == BLEND_DISABLED;
}

/* Whether it hides what is behind it, and so shows in the depth texture. */
static inline bool draw_item_is_solid(const struct draw_item *item) {
    return draw_item_is_opaque(item) || item->material->state.depth_prepass;
}
