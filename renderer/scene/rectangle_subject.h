/* The 2D subject of a job: one rectangle in one material. */
#pragma once

#include "renderer/scene/staging.h"
#include "renderer/scene/subject.h"

/* How much of the main texture's handwriting a material shows, from 0 to 1. */
typedef double written_share(const struct material *material, double u);

struct rectangle_use {
    const struct staging *staging; /* whose size is settled */
    struct material *material;
    struct slot main;
    bool main_is_screen; /* for a screen texture, which has no background to show */
    written_share *written;
};

/* Borrows all that it is given. NULL on failure. */
struct subject *rectangle_subject_create(struct rectangle_use use, struct arena *arena,
                                         struct error *err);
