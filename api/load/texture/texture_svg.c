/* The `svg` source. */
#include "api/load/texture/texture_ink.h"
#include "renderer/ink/scan/scan.h"
#include "renderer/ink/svg/svg.h"

#include <string.h>

/* Gives the file, which `decoded` may hold. */
static bool read_file(struct field svg, struct buffer *decoded, struct bytes *file,
                      struct error *err) {
    /* jSignature gives a media type and the data apart, and users join them with a comma. */
    static const char PLAIN[] = "image/svg+xml,", BASE64[] = "image/svg+xml;base64,";
    struct bytes word = field_word(svg), label;
    if (bytes_start_with(word, BASE64)) {
        bool ok = buffer_append_base64(decoded, (const char *)word.data + strlen(BASE64));
        *file = buffer_bytes(decoded);
        return ok || field_fail(svg, err, ERR_BAD_FILE, "is not base64 after its media type");
    }
    *file = word;
    if (bytes_start_with(word, PLAIN))
        return bytes_split(file, strlen(PLAIN), &label);
    /* As signing pads' toDataURL() gives it, or as bare base64, in which "<" is "P". */
    bool encoded =
        bytes_start_with(word, "data:") || (bytes_start_with(word, "P") && !field_is_upload(svg));
    return encoded ? field_file(svg, file, err) : field_source(svg, file, err);
}

static bool read_svg(struct field object, const struct texture_context *context,
                     struct drawing *drawing, struct error *err) {
    struct svg_options options = {.side = GREATER(context->width, context->height),
                                  .image_pixels = context->limits->image_pixels};
    struct buffer decoded = {0};
    struct bytes file = {0};
    struct image picture = {0};
    bool ok = texture_ink_direction(object, &options.right_to_left, err) &&
              field_bool(field_member(object, "keep_order"), &options.keep_order, err) &&
              read_file(field_member(object, "svg"), &decoded, &file, err) &&
              svg_read(file, options, drawing, &picture, context->warnings, err);
    if (ok && picture.pixels) {
        warnings_add(context->warnings, "the SVG has no paths, so its picture is read as a scan");
        path_release(&drawing->path);
        ok = scan_read(&picture, options.right_to_left, drawing, context->warnings, err);
    }
    image_release(&picture);
    buffer_release(&decoded);
    return ok;
}

bool texture_from_svg(struct field object, const struct texture_context *context,
                      struct texture *texture, struct error *err) {
    static const char *const keys[] = {"svg", "direction", "keep_order", INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_svg, context, texture, err);
}
