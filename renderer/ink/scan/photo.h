/* A picture of handwriting, at a size to work on and with a mask for each channel. */
#pragma once

#include "renderer/ink/mask.h"

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

struct photo {
    struct mask of[CHANNELS];
};

/* The colours are as seen on white, and inverted if the writing is lighter than its ground. Start
 * from {0}, and release it after a failure too. */
bool photo_create(struct photo *photo, const struct image *image, struct error *err);
void photo_release(struct photo *photo);

/* Ink on nothing, rather than paper that has been cut out or has round corners. */
bool photo_is_ink_on_clear(const struct photo *photo);
