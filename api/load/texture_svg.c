/* The `svg` source. */
#include "api/load/texture_ink.h"
#include "renderer/ink/svg/svg.h"
#include "renderer/ink/svg/svg_order.h"
#include "renderer/ink/svg/svg_picture.h"

/* After svg_read() has found nothing to draw. Its error stands if there is no picture either. */
static bool scan_wrapped_picture(struct bytes svg, bool right_to_left,
                                 const struct texture_context *context, struct drawing *drawing,
                                 struct error *err) {
    struct buffer picture = {0};
    warnings_add(context->warnings, "the SVG has no paths, so its first picture is read as a scan");
    bool ok = svg_picture_find(svg, &picture, err) && picture.size &&
              texture_scan_read(buffer_bytes(&picture), right_to_left, context, drawing, err);
    buffer_release(&picture);
    return ok;
}

static bool read_svg(struct field object, const struct texture_context *context,
                     struct drawing *drawing, struct error *err) {
    struct field svg = field_member(object, "svg");
    struct bytes file = {0};
    bool right_to_left = false, keep_order = false;
    /* As signing pads' toDataURL() gives it, or as bare base64, in which "<" is "P". */
    bool encoded = bytes_start_with(field_word(svg), "data:") ||
                   (bytes_start_with(field_word(svg), "P") && !field_is_upload(svg));
    if (!texture_ink_direction(object, &right_to_left, err) ||
        !field_bool(field_member(object, "keep_order"), &keep_order, err) ||
        !(encoded ? field_file(svg, &file, err) : field_source(svg, &file, err)))
        return false;
    struct warnings before = *context->warnings;
    if (svg_read(file, right_to_left, drawing, context->warnings, err))
        return keep_order || svg_order_letters(drawing, right_to_left, context->warnings, err);
    *context->warnings = before; /* they would say that the picture is left out */
    return err->code == ERR_NOTHING_TO_DRAW &&
           scan_wrapped_picture(file, right_to_left, context, drawing, err);
}

bool texture_from_svg(struct field object, const struct texture_context *context,
                      struct texture *texture, struct error *err) {
    static const char *const keys[] = {"svg", "direction", "keep_order", INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_svg, context, texture, err);
}
