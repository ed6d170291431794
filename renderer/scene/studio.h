/* The built-in studio: soft light from all round, as a product is photographed in. Directions are
 * for a camera that looks along -z. */
#pragma once

#include "renderer/image/texture.h"

#include <cglm/types.h>

/* The energy of its directional light, which stands where the largest soft box does. */
#define STUDIO_KEY 0.66F

void studio_light_direction(vec3 direction);

/* See image/radiance.h. The caller releases the texture, after a failure too. */
bool studio_radiance(struct texture *radiance, struct error *err);
