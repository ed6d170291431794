/* How finely a 3D world is drawn, as a Godot project may set it. {0} is Godot's default. */
#pragma once

enum { USUAL_ANISOTROPY = 4, USUAL_SUN_ATLAS = 4096 };

struct quality {
    float mipmap_bias; /* added to the level that a texture is read at */
    int anisotropy;    /* the most reads of an anisotropic filter; 0 for the usual */
    int sun_atlas;     /* texels across all the splits of a sun's shadow; likewise */
};
