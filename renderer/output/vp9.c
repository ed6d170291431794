#include "renderer/output/vp9.h"

#include <vpx/vp8cx.h>

enum { TICKS = 1000, COARSEST = 63, FAST_SPEED = 6, SMALL_SPEED = 2 };

static bool start(vpx_codec_ctx_t *library, const struct output_plan *plan, const struct yuv *yuv) {
    vpx_codec_enc_cfg_t settings;
    if (vpx_codec_enc_config_default(vpx_codec_vp9_cx(), &settings, 0))
        return false;
    settings.g_w = yuv->width;
    settings.g_h = yuv->height;
    settings.g_timebase = (vpx_rational_t){1, TICKS};
    settings.g_threads = 1;
    settings.g_lag_in_frames = 0; /* so each picture gives its packet at once */
    settings.kf_mode = VPX_KF_DISABLED;
    settings.kf_max_dist = INT16_MAX; /* the library heeds it even so */
    settings.rc_end_usage = VPX_Q;
    settings.rc_min_quantizer = settings.rc_max_quantizer =
        COARSEST - output_quality(plan) * 11 / 20;
    return !vpx_codec_enc_init(library, vpx_codec_vp9_cx(), &settings, 0) &&
           !vpx_codec_control(library, VP8E_SET_CPUUSED, plan->small ? SMALL_SPEED : FAST_SPEED) &&
           !vpx_codec_control(library, VP8E_SET_CQ_LEVEL, settings.rc_max_quantizer) &&
           !vpx_codec_control(library, VP9E_SET_COLOR_SPACE, VPX_CS_BT_709);
}

/* With valid sizes and settings, libvpx fails only for want of memory. */
bool vp9_encode(struct vp9 *vp9, const struct output_plan *plan, const struct yuv *yuv,
                struct error *err) {
    int index = track_count(&vp9->track);
    int64_t time = video_ticks(plan, index, TICKS), end = video_ticks(plan, index + 1, TICKS);
    vpx_image_t image;
    vpx_img_wrap(&image, VPX_IMG_FMT_I420, yuv->width, yuv->height, 1, (uint8_t *)yuv->luma);
    image.planes[VPX_PLANE_U] = (uint8_t *)yuv->blue;
    image.planes[VPX_PLANE_V] = (uint8_t *)yuv->red;
    if ((index == 0 && !start(&vp9->library, plan, yuv)) ||
        vpx_codec_encode(&vp9->library, &image, time, end - time,
                         video_is_key(plan, index) ? VPX_EFLAG_FORCE_KF : 0,
                         plan->small ? VPX_DL_GOOD_QUALITY : VPX_DL_REALTIME))
        return fail_memory(err);
    vpx_codec_iter_t next = NULL;
    for (const vpx_codec_cx_pkt_t *packet; (packet = vpx_codec_get_cx_data(&vp9->library, &next));)
        if (packet->kind == VPX_CODEC_CX_FRAME_PKT)
            buffer_append(&vp9->track.data, packet->data.frame.buf, packet->data.frame.sz);
    return track_end_picture(&vp9->track, err);
}

void vp9_release(struct vp9 *vp9) {
    vpx_codec_destroy(&vp9->library);
    track_release(&vp9->track);
}
