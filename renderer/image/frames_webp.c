#include "renderer/image/frame_readers.h"

#include <webp/decode.h>
#include <webp/demux.h>

static bool add_frame(struct frames *frames, const WebPIterator *frame) {
    struct frame_patch patch = {
        .x = frame->x_offset,
        .y = frame->y_offset,
        .blends = frame->blend_method == WEBP_MUX_BLEND,
        .disposal = frame->dispose_method == WEBP_MUX_DISPOSE_NONE ? DISPOSAL_KEEP : DISPOSAL_CLEAR,
        .seconds = frame->duration / 1000.0};
    struct image *image = &patch.image;
    bool ok = image_create(image, frame->width, frame->height, 8, frames->decoding.err) &&
              (WebPDecodeRGBAInto(frame->fragment.bytes, frame->fragment.size, image->pixels,
                                  image_size(image), image->width * 4) ||
               decoding_fail(&frames->decoding, "WebP", "its pixels are damaged")) &&
              frames_add(frames, &patch);
    image_release(image);
    return ok;
}

bool frames_read_webp(struct frames *frames) {
    struct decoding *decoding = &frames->decoding;
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){decoding->file.data, decoding->file.size});
    if (!demuxer)
        return decoding_fail(decoding, "WebP", "it is cut off or damaged");
    frames->first->plays = (int)WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT);
    bool ok = decoding_create_image(decoding, (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                                    (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT), 8);
    WebPIterator frame;
    for (int number = 1; ok && WebPDemuxGetFrame(demuxer, number, &frame); number++) {
        ok = add_frame(frames, &frame);
        WebPDemuxReleaseIterator(&frame);
    }
    WebPDemuxDelete(demuxer);
    return ok;
}
