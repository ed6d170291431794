/* The sources of a job's textures: one builder each, run in a worker. */
#pragma once

#include "api/field/field.h"
#include "renderer/base/limits.h"
#include "renderer/image/texture.h"

/* Results are cached by the object and this size, so a builder may depend on nothing else. */
struct texture_context {
    int width, height; /* the room that the job gives a main texture; 0 where it is silent */
    const struct limits *limits;
    struct warnings *warnings;
    struct assets *assets; /* for files, and other cached values */
};

/* Keys that any texture may have. The caller reads them; a builder only allows them. */
#define TEXTURE_COMMON_KEYS "filter", "repeat"
bool texture_key_is_common(const char *key);

/* `object` has the builder's own key and no other source's. The builder checks the other keys
 * with field_object(). The caller releases `texture`, after a failure too. */
typedef bool texture_builder(struct field object, const struct texture_context *context,
                             struct texture *texture, struct error *err);

texture_builder texture_from_image, texture_from_noise, texture_from_gradient;
texture_builder texture_from_strokes, texture_from_svg, texture_from_text, texture_from_scan;
