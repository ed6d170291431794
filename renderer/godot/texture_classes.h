/* What texture.c and the builder of each class of texture share. */
#pragma once

#include "renderer/godot/texture.h"

struct texture_build {
    struct assets *assets;
    const struct resource *resource;
    struct texture *texture; /* has the class's shape; released by the caller after a failure */
    struct error *err;
};

/* Leaving the image empty, after a warning, says that the texture cannot be drawn. */
typedef bool texture_class_builder(const struct texture_build *build);

texture_class_builder build_imported, build_dpi_texture, build_portable_texture;
texture_class_builder build_image_texture, build_layered_texture, build_placeholder;
texture_class_builder build_gradient_1d, build_gradient_2d, build_curve, build_curve_xyz;
texture_class_builder build_noise;

/* Creates the image and sets the layers. Each texel counts `cost` times against the limit. */
bool texture_build_image(const struct texture_build *build, int width, int height, int layers,
                         int depth, double cost);

/* Puts the name of the resource before the error that is in `build`, and gives false. */
bool texture_build_blame(const struct texture_build *build);
