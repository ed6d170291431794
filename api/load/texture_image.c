#include "api/load/texture_source.h"
#include "renderer/image/border.h"
#include "renderer/image/decode.h"
#include "renderer/image/ground.h"
#include "renderer/image/rasterize_svg.h"

#include <inttypes.h>

enum { MAX_PADDING = 4096 };

static bool pad(struct field field, int padding, int64_t max_pixels, struct image *image,
                struct error *err) {
    int64_t width = (int64_t)image->width + 2 * padding;
    int64_t height = (int64_t)image->height + 2 * padding;
    if (width * height > max_pixels)
        return field_fail(field, err, ERR_LIMIT,
                          "makes the image %" PRId64 " x %" PRId64
                          " pixels; this server allows %" PRId64 " in all",
                          width, height, max_pixels);
    return border_pad(image, padding, err);
}

static bool remove_ground(struct field field, struct bytes file, struct image *image,
                          struct warnings *warnings, struct error *err) {
    if (!field_present(field))
        return true;
    struct color ground = {0}, corner = image_get(image, 0, 0);
    bool found = false;
    if (!field_color(field, &ground, err) ||
        !ground_remove(image, ground, decode_is_lossy(file), &found, err))
        return false;
    if (!found)
        warnings_add(warnings, "%s is nowhere in the image, whose top left pixel is #%02x%02x%02x",
                     field.path, color_to_byte(corner.r), color_to_byte(corner.g),
                     color_to_byte(corner.b));
    return true;
}

bool texture_from_image(struct field object, const struct texture_context *context,
                        struct texture *texture, struct error *err) {
    static const char *const keys[] = {"image",  "fix_alpha_border",  "padding",
                                       "ground", TEXTURE_COMMON_KEYS, NULL};
    struct field file_field = field_member(object, "image");
    struct field padding_field = field_member(object, "padding");
    struct bytes file = {0};
    bool fix_alpha_border = true;
    int padding = 0;
    if (!field_object(object, keys, err) || !field_file(file_field, &file, err) ||
        !field_bool(field_member(object, "fix_alpha_border"), &fix_alpha_border, err) ||
        !field_int(padding_field, 0, MAX_PADDING, &padding, err))
        return false;

    struct image *image = &texture->image;
    int64_t max_pixels = context->limits->image_pixels;
    if (!(rasterize_svg_is_svg(file) ? rasterize_svg(file, 1, max_pixels, image, err)
                                     : decode_image(file, max_pixels, image, err)))
        return field_blame(file_field, err);
    return remove_ground(field_member(object, "ground"), file, image, context->warnings, err) &&
           pad(padding_field, padding, max_pixels, image, err) &&
           (!fix_alpha_border || border_fix_alpha(image, err));
}
