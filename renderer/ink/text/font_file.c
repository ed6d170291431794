#include "renderer/ink/text/font_file.h"

#include "renderer/ink/text/text.h"

#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <hb-ot.h>
#include <stdlib.h>

#if !HB_VERSION_ATLEAST(7, 0, 0)
#define hb_font_draw_glyph hb_font_get_glyph_shape
#endif

struct drawer {
    struct path *path;
    bool leaves_open, ends_straight;
};

static void on_move(hb_draw_funcs_t *pen, void *target, hb_draw_state_t *state, float x, float y,
                    void *data) {
    (void)pen, (void)state, (void)data;
    struct drawer *drawer = target;
    path_move_to(drawer->path, (struct point){x, -y});
}

static void on_line(hb_draw_funcs_t *pen, void *target, hb_draw_state_t *state, float x, float y,
                    void *data) {
    (void)pen, (void)state, (void)data;
    struct drawer *drawer = target;
    path_line_to(drawer->path, (struct point){x, -y});
    drawer->ends_straight = true;
}

/* HarfBuzz sends quadratic curves here too. */
static void on_curve(hb_draw_funcs_t *pen, void *target, hb_draw_state_t *state, float x1, float y1,
                     float x2, float y2, float x, float y, void *data) {
    (void)pen, (void)state, (void)data;
    struct drawer *drawer = target;
    path_cubic_to(drawer->path, (struct point){x1, -y1}, (struct point){x2, -y2},
                  (struct point){x, -y});
    drawer->ends_straight = false;
}

/* The formats close every contour with a line, which would make a single-line C into a D. */
static void on_close(hb_draw_funcs_t *pen, void *target, hb_draw_state_t *state, void *data) {
    (void)pen, (void)state, (void)data;
    struct drawer *drawer = target;
    if (drawer->leaves_open && drawer->ends_straight && !drawer->path->failed)
        drawer->path->count--;
}

static hb_draw_funcs_t *create_pen(void) {
    hb_draw_funcs_t *pen = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(pen, on_move, NULL, NULL);
    hb_draw_funcs_set_line_to_func(pen, on_line, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(pen, on_curve, NULL, NULL);
    hb_draw_funcs_set_close_path_func(pen, on_close, NULL, NULL);
    return pen;
}

void font_file_draw(const struct font_file *file, hb_codepoint_t glyph, struct path *path) {
    hb_font_draw_glyph(file->font, glyph, file->pen, &(struct drawer){path, file->is_single_line});
}

/* FreeType 2.12 ends a WOFF2 font's last glyph beyond its table, and HarfBuzz then takes that glyph
 * for empty. `font` is the memory of `blob`. */
static void mend_last_glyph(hb_blob_t *blob, uint8_t *font) {
    hb_face_t *face = hb_face_create(blob, 0);
    hb_blob_t *glyphs = hb_face_reference_table(face, HB_TAG('g', 'l', 'y', 'f'));
    hb_blob_t *offsets = hb_face_reference_table(face, HB_TAG('l', 'o', 'c', 'a'));
    unsigned size = 0;
    const uint8_t *table = (const uint8_t *)hb_blob_get_data(offsets, &size);
    unsigned width = size / (hb_face_get_glyph_count(face) + 1);
    unsigned end = hb_blob_get_length(glyphs) / (width == 2 ? 2 : 1);
    for (unsigned i = 0; i < width && width <= sizeof end; i++)
        font[table - font + size - 1 - i] = (uint8_t)(end >> 8 * i);
    hb_blob_destroy(offsets);
    hb_blob_destroy(glyphs);
    hb_face_destroy(face);
}

/* FreeType unpacks the font inside a WOFF or WOFF2 file. The blob is empty if it cannot. */
static hb_blob_t *unpack_woff(struct bytes bytes) {
    FT_Library library = NULL;
    FT_Face face = NULL;
    FT_ULong size = 0;
    bool ok = !FT_Init_FreeType(&library) &&
              !FT_New_Memory_Face(library, bytes.data, (FT_Long)bytes.size, 0, &face) &&
              !FT_Load_Sfnt_Table(face, 0, 0, NULL, &size);
    FT_Byte *font = ok ? malloc(size) : NULL;
    ok = font && !FT_Load_Sfnt_Table(face, 0, 0, font, &size);
    FT_Done_FreeType(library);
    hb_blob_t *blob = hb_blob_create((const char *)font, ok ? (unsigned)size : 0,
                                     HB_MEMORY_MODE_READONLY, font, free);
    if (ok && bytes_start_with(bytes, "wOF2"))
        mend_last_glyph(blob, font);
    return blob;
}

static hb_font_t *create_font(struct bytes bytes) {
    hb_blob_t *blob = bytes_start_with(bytes, "wOF")
                          ? unpack_woff(bytes)
                          : hb_blob_create((const char *)bytes.data, (unsigned)bytes.size,
                                           HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_font_t *font = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return font;
}

/* A variable font's own default is often its thinnest or narrowest. */
static void set_weight(hb_font_t *font, double weight, struct warnings *warnings) {
    enum { THIN = 100, NORMAL_WIDTH = 100 };
    hb_ot_var_axis_info_t axis;
    /* The first variable fonts count their axes from 1, and start at the regular. */
    if (!hb_ot_var_find_axis_info(hb_font_get_face(font), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) ||
        axis.max_value < THIN) {
        if (weight > 0)
            warnings_add(warnings, "weight does not change a font that has only one; upload a "
                                   "variable font, or set pen_width");
        return;
    }
    if (weight > 0 && (weight < axis.min_value || weight > axis.max_value))
        warnings_add(warnings, "the font's weights run from %g to %g, so the nearest is used",
                     axis.min_value, axis.max_value);
    hb_variation_t values[] = {
        {HB_OT_TAG_VAR_AXIS_WEIGHT, weight > 0 ? (float)weight : TEXT_REGULAR_WEIGHT},
        {HB_OT_TAG_VAR_AXIS_WIDTH, NORMAL_WIDTH}};
    hb_font_set_variations(font, values, COUNT_OF(values));
}

/* Whether a contour goes some way and encloses nothing. `em` is in the same units. */
static bool has_bare_line(struct points glyph, double em) {
    for (struct points contour; points_take_stroke(&glyph, &contour);) {
        double length = points_length(contour);
        if (length > em / 5 && points_area(contour) < length * em / 1000)
            return true;
    }
    return false;
}

static bool is_single_line(const struct font_file *file) {
    enum { SAMPLE = 80 };
    struct path path = {0};
    int drawn = 0, bare = 0;
    for (hb_codepoint_t glyph = 1; glyph <= SAMPLE; glyph++) {
        path.count = 0;
        font_file_draw(file, glyph, &path);
        drawn += path.count > 0;
        bare += has_bare_line(path_from(&path, 0), TEXT_EM / file->unit);
    }
    path_release(&path);
    return bare > drawn / 5;
}

struct font_file *font_file_open(struct bytes bytes, double weight, struct warnings *warnings,
                                 struct error *err) {
    struct font_file *file = malloc(sizeof *file);
    if (!file) {
        (void)fail_memory(err);
        return NULL;
    }
    *file = (struct font_file){create_font(bytes), hb_buffer_create(), create_pen()};
    hb_face_t *face = hb_font_get_face(file->font);
    if (!hb_face_get_glyph_count(face)) {
        font_file_close(file);
        error_set(
            err, ERR_BAD_FILE,
            "the font is not one that can be read; send a whole TTF, OTF, WOFF or WOFF2 file");
        return NULL;
    }
    file->unit = (double)TEXT_EM / hb_face_get_upem(face);
    set_weight(file->font, weight, warnings);
    file->is_single_line = is_single_line(file);
    return file;
}

void font_file_close(struct font_file *file) {
    if (!file)
        return;
    hb_draw_funcs_destroy(file->pen);
    hb_buffer_destroy(file->buffer);
    hb_font_destroy(file->font);
    free(file);
}

double font_file_leading(const struct font_file *file) {
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(file->font, HB_DIRECTION_LTR, &extents);
    return fmax(((double)extents.ascender - extents.descender + extents.line_gap) * file->unit,
                TEXT_EM);
}

bool font_file_has_color(const struct font_file *file) {
    hb_face_t *face = hb_font_get_face(file->font);
    hb_blob_t *layers = hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R'));
    bool has_layers = hb_blob_get_length(layers) > 0;
    hb_blob_destroy(layers);
    return has_layers || hb_ot_color_has_png(face) || hb_ot_color_has_svg(face);
}
