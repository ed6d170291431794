/* The options of a generated texture, which may stand inside its source or beside it:
 * {"noise": {"seed": 3}} and {"noise": "perlin", "seed": 3}. */
#pragma once

#include "api/load/texture/texture_source.h"
#include "renderer/image/gradient.h"

struct texture_options {
    struct field beside;
    struct field source; /* an object of options, or a short form of the main one */
};

/* `keys` starts with the source's own key and TEXTURE_COMMON_KEYS. */
bool texture_options_open(struct field object, const char *const *keys,
                          struct texture_options *options, struct error *err);

struct field texture_option(const struct texture_options *options, const char *key);

/* The option for which the source itself stands, unless that is an object or `true`. */
bool texture_main_option(const struct texture_options *options, const char *key,
                         struct field *option, struct error *err);

/* Creates the image, with the texture's layers, of the options' `width` and `height`. Where they
 * are silent it has the size that the job gives a main texture, or else `size`. Each texel counts
 * `cost` times against the limit on pixels. */
bool texture_options_create_image(const struct texture_options *options,
                                  const struct texture_context *context, const int size[2],
                                  double cost, struct texture *texture, struct error *err);

#define GRADIENT_KEYS "stops", "interpolation_mode", "interpolation_color_space"

/* Reads GRADIENT_KEYS, for a gradient texture or a noise's colour ramp. */
bool texture_options_gradient(const struct texture_options *options, struct gradient *gradient,
                              struct error *err);
