/* Tiny jobs that leave the built-in effects and the commonest model materials compiled. A driver
 * compiles a program for the target, the blending and the textures that it is drawn with, so
 * nothing short of drawing it will do. */
#pragma once

#include "api/render.h"

int warm_up_step_count(void);

/* Draws one, and keeps only its programs. The likeliest to be needed come first. */
bool warm_up(struct render_context *context, int step, struct error *err);
