/* The `scan` source: a photo or scan of handwriting. */
#include "api/load/texture/texture_ink.h"
#include "api/load/texture/texture_reframe.h"
#include "renderer/image/decode.h"
#include "renderer/ink/scan/scan.h"

static bool read_scan(struct field object, const struct texture_context *context,
                      struct drawing *drawing, struct error *err) {
    struct bytes file = {0};
    bool right_to_left = false;
    struct image image = {0};
    int64_t max_pixels = context->limits->image_pixels;
    bool ok = texture_ink_direction(object, &right_to_left, err) &&
              field_file(field_member(object, "scan"), &file, err) &&
              decode_image(file, max_pixels, &image, err) &&
              texture_reframe(object, CORNERS_EXTENDED, max_pixels, &image, err) &&
              scan_read(&image, right_to_left, drawing, context->warnings, err);
    image_release(&image);
    return ok;
}

bool texture_from_scan(struct field object, const struct texture_context *context,
                       struct texture *texture, struct error *err) {
    static const char *const keys[] = {"scan", "direction", REFRAME_KEYS, INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_scan, context, texture, err);
}
