/* H.264 through OpenH264, as MP4 holds it: each unit after its size, and the parameter sets apart.
 */
#pragma once

#include "renderer/output/video.h"

#include <wels/codec_api.h>

/* Start from {0}. */
struct h264 {
    ISVCEncoder *library;
    int coarsening; /* added to the quantizer */
    struct buffer sequence_set, picture_set;
    struct track track;
};

/* Adds the track's next picture. */
bool h264_encode(struct h264 *h264, const struct output_plan *plan, const struct yuv *yuv,
                 struct error *err);
void h264_release(struct h264 *h264);
