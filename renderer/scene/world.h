/* The 3D world at one moment, as plain lists. Its items borrow all that they point to. */
#pragma once

#include "renderer/mesh/mesh.h"
#include "renderer/scene/camera.h"
#include "renderer/scene/environment.h"
#include "renderer/scene/light.h"

/* In the order of Godot's cast_shadow. */
enum shadow_casting { CASTS_NONE, CASTS_ON, CASTS_BOTH_SIDES, CASTS_ONLY };

/* One mesh in one material, and in that material's next passes. */
struct world_item {
    mat4 transform;
    struct mesh *mesh;
    struct material *material;
    /* Neighbours with the same number are one node's surfaces, and are sorted by depth as one. */
    int instance;
    float sorting_offset;
    bool sorts_by_origin;
    /* As Godot has it: mirrored, and with both sides drawn, it is lit from behind. */
    bool keeps_winding;
    enum shadow_casting casting;
    uint32_t layers;
    float transparency;           /* above 0, it blends even in an opaque material */
    float range_begin, range_end; /* the distances at which it is there; 0 for no end */
    /* For a program that stands in for the mesh's own material, and reads its colours. */
    struct slot main;
    vec4 modulate;
};

struct world {
    struct camera camera;
    struct environment environment;
    struct world_item *items;
    struct light *lights;
    size_t item_count, light_count;
    struct buffer item_memory, light_memory;
};

/* With the default camera and environment, and nothing in it. */
void world_init(struct world *world);
void world_release(struct world *world);

/* Takes the items and lights away. */
void world_clear(struct world *world);

/* Adds an instance of its own that casts shadows, on layer 1. The caller may change it until the
 * next is added. NULL when out of memory. */
struct world_item *world_add_item(struct world *world, struct mesh *mesh, struct material *material,
                                  mat4 transform, struct error *err);
bool world_add_light(struct world *world, const struct light *light, struct error *err);

/* Dims the lamps that are far from the camera. Once a frame, when that is in place. */
void world_fade_lights(struct world *world);
