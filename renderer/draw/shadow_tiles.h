/* Where each light's shadow maps look, and how large they are. */
#pragma once

#include "renderer/draw/shadows.h"

/* Fills all of `shadow` but where its tiles lie in the atlas. */
void shadow_tiles_find(const struct viewport *viewport, const struct plan *plan,
                       struct light *light, struct light_shadow *shadow);

bool shadow_tiles_is_caster(const struct draw_item *item, const struct light *light);

/* How far, in texels, Godot's filter reaches. */
static inline float shadow_tiles_blur(const struct light *light) {
    return light->shadow.filter.radius * CLAMPED(light->shadow.blur, 0, 16);
}

/* The texels at each side of a tile that only the filter reads. */
static inline int shadow_tiles_margin(float blur) {
    return (int)blur + 2;
}
