/* The order in which separate pieces of ink are written. */
#pragma once

#include "renderer/ink/geometry.h"

enum piece_role {
    PIECE_LETTERS,
    PIECE_SMALL,    /* a dot, accent or comma */
    PIECE_UNDERLINE /* or a frame */
};

/* A connected piece of ink. x grows in the direction of reading. */
struct piece {
    struct box box;
    double length;
    int id; /* the caller's */
    /* Found by reading_order(). */
    int line, word;
    double line_y;
    enum piece_role role;
};

/* Sorts pieces line by line and word by word, each word's small ones after the rest, and each
 * line's underlines last. */
bool reading_order(struct piece *pieces, int count, struct error *err);
