/* A program with its values and textures. It borrows all that it points to. */
#pragma once

#include "renderer/program/program.h"
#include "renderer/scene/animation.h"

/* What one sampler reads. A sampler's own hints win over `filter` and `repeat`. */
struct slot {
    struct texture *texture;   /* NULL where unset */
    struct texture **elements; /* for an array, each element's own; NULL to give all `texture` */
    enum texture_filter filter;
    enum texture_repeat repeat;
};

struct material {
    struct program *program;
    struct render_state state;
    struct animated *values; /* one for each of the program's uniforms */
    struct slot *slots;      /* one for each of its samplers */
    unsigned switches;       /* a bit for each of the program's that is on */
    int priority;            /* higher is drawn later */
    struct material *next_pass;
};

/* With the program's state and defaults, and no textures. It lives in `arena`; NULL when out of
 * memory. */
struct material *material_create(struct program *program, struct arena *arena);

/* NULL if the program has no uniform, or no sampler, of that name. */
struct animated *material_value(const struct material *material, const char *name);
struct slot *material_slot(const struct material *material, const char *name);
