/* What Godot's importer does to the pixels of a 2D texture. */
#pragma once

#include "renderer/godot/resource.h"
#include "renderer/image/texture.h"

/* Applies the `process` options of an .import, or their defaults if `settings` is NULL. */
bool import_pixels(const struct resource *settings, struct texture *texture, struct error *err);
