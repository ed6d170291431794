/* An animated WebP, lossless unless it has a quality. Its header holds its size, so nothing is sent
 * before the last frame. Each frame replaces the rectangle that changed; libwebp's own animation
 * encoder would merge equal frames, and drop the colour of transparent pixels. */
#include "renderer/base/memory.h"
#include "renderer/output/patch.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum {
    FAST_LEVEL = 0,
    SMALL_LEVEL = 6,
    FAST_LOSSY_METHOD = 2,
    SMALL_LOSSY_METHOD = 5,
    LIBRARY_BYTES_A_PIXEL = 16
};

struct webp {
    WebPMux *mux;
    size_t stored_bytes; /* in the mux */
    struct buffer pixels;
};

static bool webp_check(const struct output_plan *plan, const struct limits *limits,
                       struct error *err) {
    if (GREATER(plan->width, plan->height) > WEBP_MAX_DIMENSION)
        return fail_at("format", err, ERR_LIMIT,
                       "webp allows %d pixels a side, and the frame is %dx%d; "
                       "make it smaller, or ask for apng",
                       WEBP_MAX_DIMENSION, plan->width, plan->height);
    int64_t pixels = (int64_t)plan->width * plan->height * plan->frame_count;
    if (pixels > limits->webp_pixels)
        return fail_at("format", err, ERR_LIMIT,
                       "%d frames of %dx%d are %lld pixels, and this server allows %lld in a webp; "
                       "use fewer or smaller frames, or ask for apng, which is streamed",
                       plan->frame_count, plan->width, plan->height, (long long)pixels,
                       (long long)limits->webp_pixels);
    return true;
}

static bool configure(WebPConfig *config, const struct output_plan *plan) {
    if (!WebPConfigInit(config))
        return false;
    if (!plan->quality) {
        config->exact = 1;
        return WebPConfigLosslessPreset(config, plan->small ? SMALL_LEVEL : FAST_LEVEL);
    }
    config->quality = (float)plan->quality;
    config->method = plan->small ? SMALL_LOSSY_METHOD : FAST_LOSSY_METHOD;
    config->use_sharp_yuv = plan->small;
    return true;
}

/* With valid sizes and settings, libwebp fails only for want of memory. */
static bool compress(const uint8_t *rgba, struct rect area, const struct output_plan *plan,
                     WebPMemoryWriter *file) {
    WebPConfig config;
    WebPPicture picture;
    if (!configure(&config, plan) || !WebPPictureInit(&picture))
        return false;
    picture.use_argb = 1;
    picture.width = area.width;
    picture.height = area.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = file;
    bool ok =
        WebPPictureImportRGBA(&picture, rgba, area.width * 4) && WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok;
}

static bool push_frame(struct encoder *encoder, struct rect area, struct error *err) {
    struct webp *webp = encoder->state;
    area = rect_around(area, (struct rect){area.x & ~1, area.y & ~1, 1, 1}); /* offsets are even */
    buffer_clear(&webp->pixels);
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    bool ok = frame_append_area(&encoder->latest.frame, area, &webp->pixels) &&
              memory_claim(rect_area(area) * LIBRARY_BYTES_A_PIXEL, err) &&
              compress(webp->pixels.data, area, &encoder->plan, &file);
    WebPMuxFrameInfo info = {
        .bitstream = {file.mem, file.size},
        .x_offset = area.x,
        .y_offset = area.y,
        .duration = timeline_delay(&encoder->timeline, encoder->step),
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    ok = ok && WebPMuxPushFrame(webp->mux, &info, true) == WEBP_MUX_OK;
    webp->stored_bytes += file.size;
    WebPMemoryWriterClear(&file);
    return ok;
}

static bool assemble(WebPMux *mux, int plays, struct buffer *out) {
    WebPData file = {0};
    bool ok =
        WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){.loop_count = plays}) == WEBP_MUX_OK &&
        WebPMuxAssemble(mux, &file) == WEBP_MUX_OK && buffer_append(out, file.bytes, file.size);
    WebPDataClear(&file);
    return ok;
}

static bool webp_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                     struct error *err) {
    struct webp *webp = encoder->state;
    struct patch patch;
    if (!patch_unpack(encoder, piece, &patch, err))
        return false;
    struct rect area = patch_area_to_store(patch_changes(encoder, &patch));
    if (!patch_apply(encoder, &patch, err))
        return false;
    if (!webp->mux)
        webp->mux = WebPMuxNew();
    if (!webp->mux || !push_frame(encoder, area, err))
        return fail_memory(err);
    if (encoder_at_last_step(encoder))
        return memory_claim(webp->stored_bytes, err) &&
               (assemble(webp->mux, encoder->plan.plays, out) || fail_memory(err));
    return true;
}

static void webp_release(void *state) {
    struct webp *webp = state;
    WebPMuxDelete(webp->mux);
    buffer_release(&webp->pixels);
}

const struct format format_webp = {
    .mime_type = "image/webp",
    .extension = "webp",
    .clock = {1000, 1},
    .check = webp_check,
    .pack = patch_pack,
    .add = webp_add,
    .encoder_bytes = 24,
    .state_size = sizeof(struct webp),
    .release = webp_release,
};
