/* How a fountain pen's ink lies, worked out from a timing texture of any origin. */
#pragma once

#include "renderer/image/texture.h"

/* What signature.frag's fountain style reads in place of `timing`, which keeps and owns it:
 *   red    stays the time;
 *   green  is how much ink lies there: more where the pen was slow, stopped or crossed its line;
 *   blue   is the time of the other line at a crossing, and elsewhere the texel's own;
 *   alpha  is the coverage up to a half, and beyond that how much the wet ink shines.
 * NULL on failure. */
struct texture *fountain_texture(struct texture *timing, struct error *err);
