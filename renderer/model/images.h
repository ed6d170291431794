/* The textures of a model's materials. Decoding sets `*texture` to NULL, with a warning, for one
 * that is missing or cannot be decoded, and fails only for a limit. */
#pragma once

#include "renderer/model/reader.h"

/* From bytes that stay where they are until the model is read; the same are decoded once. */
bool images_decode(struct reader *reader, const char *name, struct bytes bytes,
                   struct texture **texture);

/* From the file that `name` stands for in the file at `from`. */
bool images_find(struct reader *reader, const char *from, const char *name,
                 struct texture **texture);

/* A blank texture of the model's, as large as `like`. NULL on failure. */
struct texture *images_create(struct reader *reader, const struct image *like);

/* The texel of `image` that lies where this one of `grid` does. */
struct color images_sample(const struct image *image, const struct image *grid, int x, int y);

/* Whether any texel is not opaque. */
bool images_have_alpha(const struct texture *texture);
