/* Something to draw into. Row 0 is the top of the picture. */
#pragma once

#include "renderer/gl/gl.h"
#include "renderer/image/image.h"

struct target_shape {
    int width, height;
    GLenum format; /* GL_RGBA8, GL_RGBA16F, GL_R32F, or GL_NONE for depth alone */
    bool has_depth, multisampled, has_mipmaps;
    bool has_stencil; /* beside the depth */
};

struct target {
    struct target_shape shape;
    GLuint framebuffer;
    GLuint texture, depth_texture;
    GLuint color_samples, depth_samples;     /* in their place, if multisampled on a GPU */
    PFNGLCLEARTEXSUBIMAGEEXTPROC clear_part; /* NULL where the driver or the shape rules it out */
};

/* Leaves the target bound. Release it after a failure too. */
bool target_create(struct target *target, struct target_shape shape, struct error *err);
void target_release(struct target *target);

/* As in Godot's screen texture, mipmaps stop one level short of a single texel. */
int target_levels(struct target_shape shape);

/* What its textures are bound as. */
GLenum target_texture_kind(struct target_shape shape);

bool target_has_shape(const struct target *target, struct target_shape shape);
size_t target_size(const struct target *target);

void target_bind(const struct target *target);

/* Clears at least `box` of the bound target to a colour, its depth to the far plane, and its
 * stencil to 0. */
void target_clear(const struct target *target, struct rect box, const float rgba[4]);

/* Averages the samples within `box` into `to`, and leaves that bound. */
void target_resolve(const struct target *from, const struct target *to, struct rect box);
