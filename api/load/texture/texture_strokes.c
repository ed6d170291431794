/* The `strokes` source: pen data. */
#include "api/load/texture/strokes.h"
#include "api/load/texture/texture_ink.h"

static bool read_strokes(struct field object, const struct texture_context *context,
                         struct drawing *drawing, struct error *err) {
    struct recording recording = {0};
    bool ok = field_fetch(field_member(object, "strokes"), err) &&
              strokes_read(field_member(object, "strokes"), field_member(object, "format"),
                           context->warnings, &recording, err) &&
              recording_draw(&recording, drawing, context->warnings, err);
    recording_release(&recording);
    return ok;
}

bool texture_from_strokes(struct field object, const struct texture_context *context,
                          struct texture *texture, struct error *err) {
    static const char *const keys[] = {"strokes", "format", INK_KEYS, NULL};
    return texture_ink_build(object, keys, read_strokes, context, texture, err);
}
