#include "renderer/image/frames.h"

#include "renderer/image/frame_readers.h"

#include <string.h>
#include <webp/decode.h>

/* Browsers show a frame of 10 ms or less for 100 ms, and files count on that. */
static const double TOO_BRIEF = 0.0105, INSTEAD = 0.1;

static bool is_animated_webp(struct bytes file) {
    WebPBitstreamFeatures features;
    return WebPGetFeatures(file.data, file.size, &features) == VP8_STATUS_OK &&
           features.has_animation;
}

bool frames_detect(struct bytes file) {
    return bytes_start_with(file, "GIF8") || frames_is_apng(file) || is_animated_webp(file);
}

static void blend(const uint8_t *over, uint8_t *under) {
    unsigned top = over[3] * 255U, bottom = under[3] * (255U - over[3]), all = top + bottom;
    for (int c = 0; c < 3; c++)
        under[c] = (uint8_t)((over[c] * top + under[c] * bottom + all / 2) / all);
    under[3] = (uint8_t)((all + 127) / 255);
}

static void draw_row(const uint8_t *from, int count, bool blends, uint8_t *to) {
    for (int x = 0; x < count; x++, from += 4, to += 4)
        if (!blends || from[3] == 255)
            memcpy(to, from, 4);
        else if (from[3])
            blend(from, to);
}

/* The canvas is left as the next frame is to find it. */
static void draw(const struct frame_patch *patch, struct image *canvas, struct image *frame) {
    memcpy(frame->pixels, canvas->pixels, image_size(canvas));
    int width = LESSER(patch->image.width, canvas->width - patch->x);
    int height = LESSER(patch->image.height, canvas->height - patch->y);
    for (int y = 0; y < height && width > 0; y++) {
        uint8_t *shown = image_pixel(frame, patch->x, patch->y + y);
        uint8_t *kept = image_pixel(canvas, patch->x, patch->y + y);
        draw_row(image_pixel(&patch->image, 0, y), width, patch->blends, shown);
        if (patch->disposal == DISPOSAL_KEEP)
            memcpy(kept, shown, 4 * (size_t)width);
        else if (patch->disposal == DISPOSAL_CLEAR)
            memset(kept, 0, 4 * (size_t)width);
    }
}

bool frames_add(struct frames *frames, const struct frame_patch *patch) {
    struct image *canvas = frames->decoding.image;
    struct error *err = frames->decoding.err;
    int64_t pixels = (int64_t)canvas->width * canvas->height * (frames->count + 1);
    frames->is_cut_short = frames->count >= frames->most || pixels > frames->decoding.max_pixels;
    if (frames->is_cut_short)
        return false;
    struct texture *frame = frames->count ? texture_create(err) : frames->first;
    if (!frame)
        return false;
    if (frames->count++)
        frames->last->next_frame = frame;
    frames->last = frame;
    frame->frame_seconds = patch->seconds < TOO_BRIEF ? INSTEAD : patch->seconds;
    if (!image_create(&frame->image, canvas->width, canvas->height, 8, err))
        return false;
    draw(patch, canvas, &frame->image);
    return true;
}

bool frames_decode(struct bytes file, const struct limits *limits, struct texture *texture,
                   struct warnings *warnings, struct error *err) {
    struct image canvas = {0};
    struct frames frames = {.decoding = {.file = file,
                                         .max_pixels = limits->image_pixels,
                                         .image = &canvas,
                                         .err = err},
                            .first = texture,
                            .most = (int)LESSER(limits->frames, INT32_MAX)};
    bool ok = bytes_start_with(file, "GIF8") ? frames_read_gif(&frames)
              : frames_is_apng(file)         ? frames_read_apng(&frames)
                                             : frames_read_webp(&frames);
    image_release(&canvas);
    if (frames.is_cut_short)
        warnings_add(warnings,
                     "only the first %d frames of an animated image play, as this server's limits "
                     "allow no more; make it smaller or shorter",
                     frames.count);
    return (ok || frames.is_cut_short) &&
           (frames.count || fail(err, ERR_BAD_FILE, "the animated image has no frames"));
}
