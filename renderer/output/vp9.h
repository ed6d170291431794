/* VP9 through libvpx. */
#pragma once

#include "renderer/output/video.h"

#include <vpx/vpx_encoder.h>

/* Start from {0}. */
struct vp9 {
    vpx_codec_ctx_t library;
    struct track track;
};

/* Adds the track's next picture, of the luma and chroma. */
bool vp9_encode(struct vp9 *vp9, const struct output_plan *plan, const struct yuv *yuv,
                struct error *err);
void vp9_release(struct vp9 *vp9);
