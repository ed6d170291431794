#pragma once

#include "renderer/ink/mask.h"

/* In contrast. */
struct blot_levels {
    int faintest; /* of any part of a blot */
    int clear;    /* what ink reaches somewhere; not under `faintest` */
    int ruling;   /* of the paper's printed lines; 0 if it has none */
};

/* Turns contrast into coverage. Each connected blot of ink is made solid, whatever its pen.
 * Smudges, dust, printed dots and scraps of ruling are dropped. */
bool blots_keep_ink(struct mask *contrast, struct blot_levels levels, struct error *err);
