/* The `text` source. */
#include "renderer/ink/text/text.h"
#include "api/load/texture/texture_ink.h"
#include "renderer/ink/text/font_file.h"

/* Anything shorter in `font` is meant as a name. */
enum { SHORTEST_FONT_FILE = 100 };

static const double LARGEST_SIZE = 8192, HEAVIEST = 1000, LEAST_LINE_HEIGHT = 0.5,
                    MOST_LINE_HEIGHT = 10;

/* Of the shorter side, where the job gives no padding. */
static const double USUAL_MARGIN = 0.05;

static bool read_font(struct field field, double weight, struct warnings *warnings,
                      struct text_font *font, struct error *err) {
    static const char *const hands[] = {"script", "print", NULL};
    if (field_is_upload(field) || field_is_name(field) || cJSON_IsObject(field.value) ||
        field_word(field).size >= SHORTEST_FONT_FILE) {
        struct bytes file = {0};
        if (!field_file(field, &file, err))
            return false;
        font->file = font_file_open(file, weight, warnings, err);
        return font->file || field_blame(field, err);
    }
    int hand = HAND_SCRIPT;
    if (!field_choice(field, hands, &hand, err))
        return field_refuse(field, "script, print, a font's file, or a list of those", err);
    font->hand = hand;
    return true;
}

/* The caller closes the files, after a failure too. */
static bool read_fonts(struct field object, struct warnings *warnings, struct text_style *style,
                       struct error *err) {
    struct field fonts = field_member(object, "font");
    double weight = 0;
    if (!field_number(field_member(object, "weight"), 1, HEAVIEST, &weight, err) ||
        (!field_is_upload(fonts) && !field_expand(fonts, err)))
        return false;
    style->weight = weight > 0 ? weight : TEXT_REGULAR_WEIGHT;
    if (!cJSON_IsArray(fonts.value))
        return read_font(fonts, weight, warnings, &style->fonts[style->font_count++], err);
    int count = cJSON_GetArraySize(fonts.value);
    if (count < 1 || count > TEXT_MAX_FONTS)
        return field_fail(fonts, err, ERR_BAD_VALUE, "lists %d fonts; give from 1 to %d", count,
                          TEXT_MAX_FONTS);
    for (cJSON *font = fonts.value->child; font; font = font->next) {
        int i = style->font_count++;
        if (!read_font(field_child(fonts, font, i), weight, warnings, &style->fonts[i], err))
            return false;
    }
    return true;
}

static double inside(int side, double padding) {
    return side ? fmax(side - 2 * padding, 1) : 0;
}

static bool read_layout(struct field object, const struct texture_context *context,
                        struct text_style *style, struct error *err) {
    static const char *const aligns[] = {"left", "center", "right", NULL};
    int align = ALIGN_UNSET, width = context->width, height = context->height;
    double padding = USUAL_MARGIN * (height ? LESSER(width, height) : width);
    style->wrap = width && height;
    bool ok = field_number(field_member(object, "size"), 1, LARGEST_SIZE, &style->size, err) &&
              field_number(field_member(object, "line_height"), LEAST_LINE_HEIGHT, MOST_LINE_HEIGHT,
                           &style->line_height, err) &&
              field_bool(field_member(object, "wrap"), &style->wrap, err) &&
              field_choice(field_member(object, "align"), aligns, &align, err) &&
              field_number(field_member(object, "padding"), 0, FIELD_HUGE, &padding, err);
    style->align = align;
    style->room = (struct point){inside(width, padding), inside(height, padding)};
    return ok;
}

static bool read_text(struct field object, const struct texture_context *context,
                      struct drawing *drawing, struct error *err) {
    struct text_style style = {0};
    const char *text = "";
    bool ok = field_text(field_member(object, "text"), &text, err) &&
              read_layout(object, context, &style, err) &&
              read_fonts(object, context->warnings, &style, err) &&
              text_write(text, &style, drawing, err);
    for (int i = 0; i < style.font_count; i++)
        font_file_close(style.fonts[i].file);
    return ok;
}

bool texture_from_text(struct field object, const struct texture_context *context,
                       struct texture *texture, struct error *err) {
    static const char *const keys[] = {"text",  "font",        "weight", "size", "wrap",
                                       "align", "line_height", INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_text, context, texture, err);
}
