/* What the four sources of handwriting share. Each reads its own keys into a drawing. */
#pragma once

#include "api/load/texture/texture_source.h"
#include "renderer/ink/drawing.h"

#define INK_KEYS "pen_width", "padding", "timing", "reverse", TEXTURE_COMMON_KEYS

typedef bool ink_reader(struct field object, const struct texture_context *context,
                        struct drawing *drawing, struct error *err);

/* A texture_builder around `read`. The source's own key is the first of `keys`. */
bool texture_ink_build(struct field object, const char *const *keys, ink_reader *read,
                       const struct texture_context *context, struct texture *texture,
                       struct error *err);

/* Reads the `direction` key. */
bool texture_ink_direction(struct field object, bool *right_to_left, struct error *err);
