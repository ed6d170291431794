/* What is settled when a program is linked, since llvmpipe runs both sides of every branch. Its
 * sources see each member as a macro: `suns` is SCENE_SUNS. */
#pragma once

#include "renderer/program/program.h"

enum pass {
    PASS_COLOR,
    PASS_DEPTH,   /* of what is solid, before the colours */
    PASS_NORMALS, /* the same, with the normal and the roughness as its colour */
    PASS_SHADOW,
    PASS_RADIANCE, /* a sky all round, as image/radiance.h lays it out */
    PASS_PANORAMA  /* a sky all round, by longitude and latitude */
};

enum fog_kind { FOG_NONE, FOG_EXPONENTIAL, FOG_BY_DEPTH };

enum { MIPMAP_BIAS_STEPS = 32 };

/* Bytes alone, so that two compare as memory. */
struct permutation {
    uint8_t pass;
    uint8_t linear; /* the target takes linear light, not sRGB */
    uint8_t packed; /* and as scene_pack() gives it */
    /* A lamp is an omni or a spot light. The lights that cast shadows come first. */
    uint8_t suns, sun_shadows, lamps, lamp_shadows, smooth_shadows;
    uint8_t sun_taps, lamp_taps; /* of their shadows' filters */
    uint8_t fades;               /* the item has a transparency of its own */
    uint8_t sky_ambient, sky_reflections, sky_fog;
    uint8_t fog, eases_highlights;
    uint8_t anisotropy;  /* as in struct quality */
    int8_t mipmap_bias;  /* MIPMAP_BIAS_STEPS to a level */
    uint8_t at_defaults; /* the program has folded uniforms, and each has its default */
    uint8_t of_node;     /* see struct canvas_item */
    uint8_t switches;    /* a bit for each of the program's own that is on */
};

/* A stage's source with the macros put in. It lives in `arena`; NULL when out of memory. */
const char *permutation_source(const struct program *program, const char *source,
                               struct permutation permutation, struct arena *arena);
