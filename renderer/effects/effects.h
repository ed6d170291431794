/* The built-in effects. Any thread may read them. */
#pragma once

#include "renderer/assets/assets.h"
#include "renderer/scene/rectangle_subject.h"

struct effect {
    const char *description;
    struct program program;   /* its sources are bodies with no prelude */
    const char *default_mesh; /* for a spatial one: one of mesh_names */
    /* These may be NULL. The first picks among the program's switches. */
    unsigned (*switches)(const struct material *material, bool antialias);
    written_share *written;
    /* What it samples in place of the main texture; NULL on failure. */
    struct texture *(*samples)(const struct material *material, struct texture *main,
                               struct error *err);
    bool takes_what_is_under; /* as its main texture, in a layer that gives it none */
    unsigned colors_switch;   /* the one that makes it read a mesh's own colours; or 0 */
};

extern const struct effect effect_signature, effect_comic, effect_texture, effect_halftone;

/* All of them, and their names in the same order; each list ends in NULL. */
extern const char *const effect_names[];
extern const struct effect *const effects[];

/* NULL on failure. The assets hold it. */
struct program *effect_program(const struct effect *effect, struct assets *assets,
                               struct error *err);

/* These two take NULL for a material that is no effect's. */
written_share *effect_written(const struct effect *effect);
bool effect_wants_colors(const struct effect *effect, const struct material *material);
