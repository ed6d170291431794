/* Materials as the formats before glTF describe them, and how they become standard ones. Colours
 * are sRGB, those of vertices too. */
#pragma once

#include "renderer/model/reader.h"

enum phong_map {
    PHONG_DIFFUSE,
    PHONG_OPACITY,
    PHONG_NORMAL,
    PHONG_EMISSION,
    PHONG_ROUGHNESS,
    PHONG_METALLIC,
    PHONG_MAP_COUNT
};

struct phong {
    struct color diffuse, emission; /* the first has the opacity */
    bool has_diffuse;
    float shininess, roughness; /* each negative if it is not given */
    float metallic;
    float mirroring; /* what Godot's editor takes for metal in an OBJ's material */
    struct standard_map maps[PHONG_MAP_COUNT];
};

#define PHONG_DEFAULTS ((struct phong){.diffuse = {1, 1, 1, 1}, .shininess = -1, .roughness = -1})

/* For UVs whose v grows upward. */
void phong_transform_map(struct standard_map *map, const float scale[2], const float offset[2]);

/* Adds a material, and gives its index; NO_INDEX on failure. */
int phong_add(struct reader *reader, const char *name, const struct phong *phong, bool has_colors);

/* Likewise, with only what Godot's editor reads of an OBJ's material. */
int phong_add_for_scene(struct reader *reader, const char *name, const struct phong *phong);

/* Gives a surface the material of a file that has none: light grey, or its vertices' colours. */
bool phong_give_plain(struct reader *reader, struct surface *surface);

/* Brings the colours of vertices from 0 to 255 down to 0 to 1, if that is how they are written.
 * Takes NaN, and an alpha of zero throughout, for none. */
void phong_mend_colors(struct mesh *pool);
