/* The `text` source. */
#include "renderer/ink/text/text.h"
#include "api/load/texture_ink.h"

/* Anything shorter in `font` is meant as a name. */
enum { SHORTEST_FONT_FILE = 100 };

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

bool texture_from_text(struct field object, const struct texture_context *context,
                       struct texture *texture, struct error *err) {
    static const char *const keys[] = {"text", "font", INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_text, context, texture, err);
}
