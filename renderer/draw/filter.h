/* Filters: fragment shaders that make a target's pixels from textures. */
#pragma once

#include "renderer/draw/draw_state.h"

/* Makes one current, and links it on first use. `body` is static; `macros` go before it. */
bool filter_use(struct draw_state *state, const char *body, const char *macros);

/* For the current filter's uniforms. */
void filter_set(const char *name, int rows, const float *numbers);
void filter_bind(struct draw_state *state, const char *name, int unit, GLenum target,
                 GLuint texture, enum texture_filter filter);

/* Runs it over all of the bound target, whose blending and scissor stay as they are. */
void filter_draw(void);

/* Or over these parts of it alone. */
bool filter_draw_areas(struct draw_state *state, const struct rect *areas, size_t count);

/* Stretches a texture over `where` in the bound target, replacing what is there. */
bool filter_copy(struct draw_state *state, GLuint texture, enum texture_filter filter,
                 bool premultiply, struct placement where);

void filter_release_all(struct gpu *gpu);
