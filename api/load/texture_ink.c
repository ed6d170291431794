/* The four sources of handwriting. Each reads its own key into a drawing; the rest is shared. */
#include "api/load/strokes.h"
#include "api/load/texture_source.h"
#include "renderer/image/decode.h"
#include "renderer/ink/ink.h"
#include "renderer/ink/scan/scan.h"
#include "renderer/ink/svg/svg.h"
#include "renderer/ink/svg/svg_order.h"
#include "renderer/ink/svg/svg_picture.h"
#include "renderer/ink/text/text.h"

#define INK_KEYS "pen_width", "padding", "timing", "reverse", TEXTURE_COMMON_KEYS

static const double THINNEST_PEN = 0.1, LARGEST_LENGTH = 4096;

/* Anything shorter in `font` is meant as a name. */
enum { SHORTEST_FONT_FILE = 100 };

typedef bool ink_reader(struct field object, const struct texture_context *context,
                        struct drawing *drawing, struct error *err);

static bool read_options(struct field object, struct ink_options *options, struct error *err) {
    static const char *const paces[] = {"natural", "recorded", "uniform", NULL};
    int pace = options->pace;
    bool ok =
        field_number(field_member(object, "pen_width"), THINNEST_PEN, LARGEST_LENGTH,
                     &options->pen_width, err) &&
        field_number(field_member(object, "padding"), 0, LARGEST_LENGTH, &options->padding, err) &&
        field_choice(field_member(object, "timing"), paces, &pace, err) &&
        field_bool(field_member(object, "reverse"), &options->reverse, err);
    options->pace = pace;
    return ok;
}

/* The source's own key is the first of `keys`. */
static bool build(struct field object, const char *const *keys, ink_reader *read,
                  const struct texture_context *context, struct texture *texture,
                  struct error *err) {
    struct ink_options options = ink_defaults(context->limits, context->warnings);
    options.width = context->width;
    options.height = context->height;
    struct drawing drawing = {0};
    bool ok = field_object(object, keys, err) && read_options(object, &options, err) &&
              read(object, context, &drawing, err) && ink_render(&drawing, &options, texture, err);
    drawing_release(&drawing);
    return ok || field_blame(field_member(object, keys[0]), err);
}

static bool read_direction(struct field object, bool *right_to_left, struct error *err) {
    static const char *const directions[] = {"ltr", "rtl", NULL};
    int direction = 0;
    bool ok = field_choice(field_member(object, "direction"), directions, &direction, err);
    *right_to_left = direction == 1;
    return ok;
}

static bool read_strokes(struct field object, const struct texture_context *context,
                         struct drawing *drawing, struct error *err) {
    struct recording recording = {0};
    bool ok = strokes_read(field_member(object, "strokes"), field_member(object, "format"),
                           context->warnings, &recording, err) &&
              recording_draw(&recording, drawing, context->warnings, err);
    recording_release(&recording);
    return ok;
}

static bool scan_file(struct bytes file, bool right_to_left, const struct texture_context *context,
                      struct drawing *drawing, struct error *err) {
    struct image image = {0};
    bool ok = decode_image(file, context->limits->image_pixels, &image, err) &&
              scan_read(&image, right_to_left, drawing, err);
    image_release(&image);
    return ok;
}

/* After svg_read() has found nothing to draw. Its error stands if there is no picture either. */
static bool scan_wrapped_picture(struct bytes svg, bool right_to_left,
                                 const struct texture_context *context, struct drawing *drawing,
                                 struct error *err) {
    struct buffer picture = {0};
    warnings_add(context->warnings, "the SVG has no paths, so its first picture is read as a scan");
    bool ok = svg_picture_find(svg, &picture, err) && picture.size &&
              scan_file(buffer_bytes(&picture), right_to_left, context, drawing, err);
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
    if (!read_direction(object, &right_to_left, err) ||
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

static bool read_font(struct field field, struct text_font *font, struct error *err) {
    static const char *const hands[] = {"script", "print", NULL};
    if (field_is_upload(field) || cJSON_IsObject(field.value) ||
        field_word(field).size >= SHORTEST_FONT_FILE)
        return field_file(field, &font->file, err);
    int hand = HAND_SCRIPT;
    if (!field_choice(field, hands, &hand, err))
        return field_refuse(field, "script, print, or the content of a TTF or OTF file", err);
    font->hand = hand;
    return true;
}

static bool read_text(struct field object, const struct texture_context *context,
                      struct drawing *drawing, struct error *err) {
    (void)context;
    struct field font_field = field_member(object, "font");
    struct text_font font = {0};
    const char *text = "";
    if (!field_text(field_member(object, "text"), &text, err) || !read_font(font_field, &font, err))
        return false;
    return text_write(text, font, drawing, err) ||
           (err->code == ERR_BAD_FILE && field_blame(font_field, err));
}

static bool read_scan(struct field object, const struct texture_context *context,
                      struct drawing *drawing, struct error *err) {
    struct bytes file = {0};
    bool right_to_left = false;
    return read_direction(object, &right_to_left, err) &&
           field_file(field_member(object, "scan"), &file, err) &&
           scan_file(file, right_to_left, context, drawing, err);
}

bool texture_from_strokes(struct field object, const struct texture_context *context,
                          struct texture *texture, struct error *err) {
    static const char *const keys[] = {"strokes", "format", INK_KEYS, NULL};
    return build(object, keys, read_strokes, context, texture, err);
}

bool texture_from_svg(struct field object, const struct texture_context *context,
                      struct texture *texture, struct error *err) {
    static const char *const keys[] = {"svg", "direction", "keep_order", INK_KEYS, NULL};
    return build(object, keys, read_svg, context, texture, err);
}

bool texture_from_text(struct field object, const struct texture_context *context,
                       struct texture *texture, struct error *err) {
    static const char *const keys[] = {"text", "font", INK_KEYS, NULL};
    return build(object, keys, read_text, context, texture, err);
}

bool texture_from_scan(struct field object, const struct texture_context *context,
                       struct texture *texture, struct error *err) {
    static const char *const keys[] = {"scan", "direction", INK_KEYS, NULL};
    return build(object, keys, read_scan, context, texture, err);
}
