/* Viewports to pixels. All of renderer/draw runs on the thread where the device is current. */
#pragma once

#include "renderer/output/output.h"
#include "renderer/scene/viewport.h"

/* What all the drawing on one device shares: targets, samplers and filters. */
struct gpu *gpu_create(struct error *err);
void gpu_destroy(struct gpu *gpu);

/* Frees the memory that an unusually large job left behind, and more of it when resting. */
void gpu_trim(struct gpu *gpu, bool resting);

/* Draws the viewport, after its inputs. The frame's pixels hold until the next is drawn. */
bool draw_frame(struct gpu *gpu, struct viewport *viewport, struct moment moment,
                struct frame *frame, struct warnings *warnings, struct error *err);
