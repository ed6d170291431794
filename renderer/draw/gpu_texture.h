/* The driver's copies of a texture. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/image/texture.h"

/* What a texture of that shape is bound to. */
GLenum gpu_texture_target(enum sampler_shape shape);

/* The GL texture, made on first use and kept in texture->gpu; 0 on failure. Making it changes
 * what the active unit has bound. `to_linear` decodes sRGB before filtering, which half floats
 * never need. It is complete under any filter, whether or not the texture has `mipmaps` to give. */
GLuint gpu_texture(struct texture *texture, bool to_linear, bool mipmaps, struct error *err);
