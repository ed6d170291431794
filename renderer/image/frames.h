/* Animated GIF, APNG and WebP files, as textures that play. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/base/limits.h"
#include "renderer/image/texture.h"

/* Whether it is any GIF, or a PNG or WebP with frames. */
bool frames_detect(struct bytes file);

/* Fills `texture` with the first frame, and chains the rest to it. Frames past the limits on their
 * number and on all their pixels are left out, with a warning. */
bool frames_decode(struct bytes file, const struct limits *limits, struct texture *texture,
                   struct warnings *warnings, struct error *err);
