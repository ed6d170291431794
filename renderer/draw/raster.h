/* A material's render state, as GL's. */
#pragma once

#include "renderer/program/program.h"

/* Blends onto a premultiplied target. */
void raster_set_blend(enum blend_mode mode);

/* Depth, stencil and culling. `is_mirrored` turns the front faces round. */
void raster_set_tests(const struct render_state *state, bool is_mirrored);
void raster_set_no_tests(void);
