#include "renderer/output/h264.h"

#include "renderer/output/put.h"

enum { UNIT_TYPE_BITS = 0x1f, SEQUENCE_SET = 7, PICTURE_SET = 8, COARSEST = 51, COARSER = 6 };

static void configure(SEncParamExt *settings, const struct output_plan *plan,
                      const struct yuv *yuv) {
    SSpatialLayerConfig *layer = &settings->sSpatialLayers[0];
    settings->iPicWidth = layer->iVideoWidth = yuv->width;
    settings->iPicHeight = layer->iVideoHeight = yuv->height;
    /* Without rate control, the rate only picks the level. The library takes 1 to 60. */
    settings->fMaxFrameRate = layer->fFrameRate = (float)CLAMPED(plan->fps, 1, 60);
    settings->iRCMode = RC_OFF_MODE;
    /* The library's CABAC, of the higher profiles, overruns its buffer on noise. */
    layer->uiProfileIdc = PRO_BASELINE;
    layer->uiLevelIdc = LEVEL_4_0; /* at least */
    settings->iComplexityMode = plan->small ? HIGH_COMPLEXITY : MEDIUM_COMPLEXITY;
    settings->iMultipleThreadIdc = 1;
    settings->eSpsPpsIdStrategy = CONSTANT_ID;
    /* These are made for cameras, and would leave out a thin stroke as noise. */
    settings->bEnableFrameSkip = settings->bEnableBackgroundDetection = false;
    settings->bEnableAdaptiveQuant = settings->bEnableSceneChangeDetect = false;
    layer->bVideoSignalTypePresent = layer->bColorDescriptionPresent = true;
    layer->uiVideoFormat = VF_UNDEF;
    layer->bFullRange = false;
    layer->uiColorPrimaries = CP_BT709;
    layer->uiTransferCharacteristics = TRC_BT709;
    layer->uiColorMatrix = CM_BT709;
}

static int quantizer_of(const struct h264 *h264, const struct output_plan *plan) {
    return COARSEST - output_quality(plan) * 2 / 5 + h264->coarsening;
}

static void stop(struct h264 *h264) {
    if (h264->library)
        WelsDestroySVCEncoder(h264->library);
    h264->library = NULL;
}

static bool start(struct h264 *h264, const struct output_plan *plan, const struct yuv *yuv) {
    SEncParamExt settings;
    if (WelsCreateSVCEncoder(&h264->library) != 0)
        return false;
    ISVCEncoder *library = h264->library;
    (*library)->SetOption(library, ENCODER_OPTION_TRACE_LEVEL, &(int){WELS_LOG_QUIET});
    (*library)->GetDefaultParams(library, &settings);
    configure(&settings, plan, yuv);
    settings.sSpatialLayers[0].iDLayerQp = LESSER(quantizer_of(h264, plan), COARSEST);
    return (*library)->InitializeExt(library, &settings) == cmResultSuccess;
}

/* The library puts a start code before each unit: zeros, then a one. */
static void store_unit(struct h264 *h264, struct bytes unit) {
    for (uint8_t byte = 0; !byte && bytes_take(&unit, &byte, 1);)
        continue;
    int type = unit.data[0] & UNIT_TYPE_BITS;
    struct buffer *out = &h264->track.data;
    if (type == SEQUENCE_SET || type == PICTURE_SET) {
        out = type == SEQUENCE_SET ? &h264->sequence_set : &h264->picture_set;
        buffer_clear(out);
    } else {
        put_big(out, unit.size, 4);
    }
    buffer_append(out, unit.data, unit.size);
}

static bool compress(struct h264 *h264, const struct output_plan *plan, const struct yuv *yuv,
                     SFrameBSInfo *coded) {
    ISVCEncoder *library = h264->library;
    int index = track_count(&h264->track);
    SSourcePicture picture = {
        .iColorFormat = videoFormatI420,
        .iStride = {yuv->width, yuv->width / 2, yuv->width / 2},
        .pData = {(uint8_t *)yuv->luma, (uint8_t *)yuv->blue, (uint8_t *)yuv->red},
        .iPicWidth = yuv->width,
        .iPicHeight = yuv->height,
        .uiTimeStamp = video_ticks(plan, index, 1000),
    };
    *coded = (SFrameBSInfo){0};
    if (video_is_key(plan, index))
        (*library)->ForceIntraFrame(library, true);
    return (*library)->EncodeFrame(library, &picture, coded) == cmResultSuccess && coded->iLayerNum;
}

/* The library gives up on a picture of over about a byte a pixel, such as noise. It is then started
 * again with a coarser quantizer, until the next key picture. */
static bool compress_to_fit(struct h264 *h264, const struct output_plan *plan,
                            const struct yuv *yuv, SFrameBSInfo *coded) {
    if (h264->coarsening && video_is_key(plan, track_count(&h264->track))) {
        h264->coarsening = 0;
        stop(h264);
    }
    while (h264->library || start(h264, plan, yuv)) {
        if (compress(h264, plan, yuv, coded))
            return true;
        if (quantizer_of(h264, plan) >= COARSEST)
            break;
        h264->coarsening += COARSER;
        stop(h264);
    }
    return false;
}

bool h264_encode(struct h264 *h264, const struct output_plan *plan, const struct yuv *yuv,
                 struct error *err) {
    SFrameBSInfo coded;
    if (!compress_to_fit(h264, plan, yuv, &coded))
        return fail_memory(err);
    for (const SLayerBSInfo *layer = coded.sLayerInfo; layer < coded.sLayerInfo + coded.iLayerNum;
         layer++) {
        const uint8_t *unit = layer->pBsBuf;
        for (int i = 0; i < layer->iNalCount; unit += layer->pNalLengthInByte[i++])
            store_unit(h264, (struct bytes){unit, layer->pNalLengthInByte[i]});
    }
    if (h264->sequence_set.failed || h264->picture_set.failed)
        return fail_memory(err);
    return track_end_picture(&h264->track, err);
}

void h264_release(struct h264 *h264) {
    stop(h264);
    buffer_release(&h264->sequence_set);
    buffer_release(&h264->picture_set);
    track_release(&h264->track);
}
