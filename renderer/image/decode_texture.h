/* Every kind of image file that a texture may be made from. */
#pragma once

#include "renderer/image/decoders.h"

/* Reads what decode_stored() does, and also Radiance HDR and OpenEXR into half floats, TGA, and SVG
 * at `svg_scale`. The image is not yet turned upright. */
bool decode_texture(struct decoding *decoding, double svg_scale);
