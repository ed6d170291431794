/* GL's sampler objects, and the textures that stand in for unset ones. Start from {0}. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/gl/gl.h"
#include "renderer/program/program.h"

struct samplers {
    GLuint objects[FILTER_LINEAR_MIPMAP_ANISOTROPIC + 1][REPEAT_MIRRORED + 1];
    GLuint shadow;
    struct buffer defaults;
};

GLuint samplers_get(struct samplers *samplers, enum texture_filter filter,
                    enum texture_repeat repeat);

/* Gives the share of the four nearest texels that are no nearer than a depth. */
GLuint samplers_shadow(struct samplers *samplers);

/* The texture that an unset sampler reads; 0 on failure. It changes what the active unit holds. */
GLuint samplers_default_texture(struct samplers *samplers, const struct sampler *sampler,
                                struct error *err);

void samplers_release(struct samplers *samplers);
