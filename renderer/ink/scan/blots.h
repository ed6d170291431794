/* The connected blots of a scan, and which of them are writing. */
#pragma once

#include "renderer/ink/mask.h"

/* In contrast. */
struct blot_levels {
    int faintest; /* of any part of a blot */
    int clear;    /* what ink reaches somewhere; not under `faintest` */
    int ruling;   /* of the paper's printed lines; 0 if it has none */
};

/* Turns contrast into coverage. Each connected blot of ink is made solid, whatever its pen.
 * Smudges, dust, printed dots and scraps of ruling are dropped, and so is what comes in from the
 * table, a mask of cells that may be empty. Tells whether there is printed text. */
bool blots_keep_ink(struct mask *contrast, const struct mask *table, struct blot_levels levels,
                    bool *printed, struct error *err);
