#include "renderer/draw/readback.h"

#include "renderer/output/frame.h"

VECTORISED static void make_opaque(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        pixels[i] |= PIXEL_ALPHA;
}

VECTORISED static void make_clear_black(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i] & PIXEL_ALPHA ? pixels[i] : 0;
}

/* Light that was added where nothing covers the frame needs some alpha to be seen at all. Pixels
 * that nothing was drawn on come back as the ground exactly, so its box does not show. */
static void unpremultiply(uint8_t *pixel, size_t count, const uint8_t ground[4]) {
    for (; count; count--, pixel += 4) {
        unsigned alpha = GREATER(GREATER(pixel[0], pixel[1]), GREATER(pixel[2], pixel[3]));
        pixel[3] = alpha;
        for (int c = 0; c < 3 && alpha < 255; c++) {
            if (alpha == ground[3] && (!alpha || pixel[c] == (ground[c] * alpha + 127) / 255))
                pixel[c] = ground[c];
            else
                pixel[c] = alpha ? (pixel[c] * 255 + alpha / 2) / alpha : 0;
        }
    }
}

bool readback_frame(struct buffer *memory, enum finish finish, struct frame *frame,
                    struct error *err) {
    struct rect box = frame->box;
    size_t count = rect_area(box);
    buffer_clear(memory);
    void *pixels = buffer_reserve(memory, count * 4);
    if (!pixels)
        return fail_memory(err);
    glReadPixels(box.x, box.y, box.width, box.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (!gl_check("drawing", err))
        return false;
    if (finish == FINISH_OPAQUE)
        make_opaque(pixels, count);
    else if (finish == FINISH_CLEAR_BLACK)
        make_clear_black(pixels, count);
    else if (finish == FINISH_UNPREMULTIPLY)
        unpremultiply(pixels, count, frame->ground);
    frame->pixels = pixels;
    return true;
}
