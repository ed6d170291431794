/* Godot's Gradient resource. */
#pragma once

#include "renderer/godot/resource.h"
#include "renderer/image/gradient.h"

/* It fails only for more stops than a gradient holds. */
bool gradient_of_resource(const struct resource *resource, struct gradient *gradient,
                          struct error *err);
