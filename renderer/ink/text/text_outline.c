/* Writes a line in an uploaded font. FriBidi orders it, HarfBuzz shapes it, and each word becomes
 * a filled shape for the tracer, and its separate accents another. */
#include "renderer/ink/text/text_line.h"

#include <fribidi.h>
#include <hb.h>
#include <stdlib.h>
#include <utf8proc.h>

/* Characters of one direction and script, with no space among them: shaped and traced as one. */
struct word {
    int first, count;
    int position; /* of its leftmost character, in the line as it is seen */
    bool right_to_left;
    struct span letters, accents;
    double advance;
};

struct text_outline {
    hb_font_t *font;
    hb_buffer_t *buffer;
    hb_draw_funcs_t *pen;
    /* For the line in hand. */
    FriBidiLevel levels[TEXT_MAX_CHARACTERS];
    FriBidiStrIndex positions[TEXT_MAX_CHARACTERS];
    struct word words[TEXT_MAX_CHARACTERS];
};

static void on_move(hb_draw_funcs_t *pen, void *path, hb_draw_state_t *state, float x, float y,
                    void *data) {
    (void)pen, (void)state, (void)data;
    path_move_to(path, (struct point){x, -y});
}

static void on_line(hb_draw_funcs_t *pen, void *path, hb_draw_state_t *state, float x, float y,
                    void *data) {
    (void)pen, (void)state, (void)data;
    path_line_to(path, (struct point){x, -y});
}

/* HarfBuzz sends quadratic curves here too. */
static void on_curve(hb_draw_funcs_t *pen, void *path, hb_draw_state_t *state, float x1, float y1,
                     float x2, float y2, float x, float y, void *data) {
    (void)pen, (void)state, (void)data;
    path_cubic_to(path, (struct point){x1, -y1}, (struct point){x2, -y2}, (struct point){x, -y});
}

struct text_outline *text_outline_open(struct bytes file, struct error *err) {
    struct text_outline *font = calloc(1, sizeof *font);
    if (!font) {
        (void)fail_memory(err);
        return NULL;
    }
    hb_blob_t *blob = hb_blob_create((const char *)file.data, (unsigned)file.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    bool has_glyphs = hb_face_get_glyph_count(face) > 0;
    font->font = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    font->buffer = hb_buffer_create();
    font->pen = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(font->pen, on_move, NULL, NULL);
    hb_draw_funcs_set_line_to_func(font->pen, on_line, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(font->pen, on_curve, NULL, NULL);
    if (has_glyphs)
        return font;
    text_outline_close(font);
    error_set(err, ERR_BAD_FILE, "the font is %s; send a whole TTF or OTF file",
              bytes_start_with(file, "wOF") ? "a WOFF file" : "not one that can be read");
    return NULL;
}

void text_outline_close(struct text_outline *font) {
    if (!font)
        return;
    hb_draw_funcs_destroy(font->pen);
    hb_buffer_destroy(font->buffer);
    hb_font_destroy(font->font);
    free(font);
}

/* HB_SCRIPT_COMMON for what any script may use, such as digits and accents. */
static hb_script_t script_of(uint32_t character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_INHERITED ? HB_SCRIPT_COMMON : script;
}

/* A space is a word of its own, and so is each Chinese, Japanese or Korean character. */
static bool stands_alone(uint32_t character) {
    return text_is_space(character) || utf8proc_charwidth((int32_t)character) == 2;
}

static struct word find_word(const struct text_outline *font, struct text_line line, int first) {
    struct word word = {first, 1, font->positions[first], font->levels[first] % 2};
    hb_script_t script = script_of(line.characters[first]);
    for (int i = first + 1; i < line.count; i++, word.count++) {
        uint32_t character = line.characters[i];
        hb_script_t own = script_of(character);
        bool combines = utf8proc_charwidth((int32_t)character) == 0;
        if (script == HB_SCRIPT_COMMON)
            script = own;
        if (!combines &&
            (stands_alone(character) || stands_alone(line.characters[first]) ||
             font->levels[i] != font->levels[first] || (own != script && own != HB_SCRIPT_COMMON)))
            break;
        word.position = LESSER(word.position, font->positions[i]);
    }
    return word;
}

/* Adds the outlines of the shaped glyphs that take up room, or of those that do not. */
static struct span add_glyphs(struct text_outline *font, bool accents, struct path *path) {
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(font->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(font->buffer, NULL);
    size_t start = path->count;
    double x = 0;
    for (unsigned i = 0; i < count && !path->failed; i++) {
        struct point origin = {x + places[i].x_offset, -(double)places[i].y_offset};
        x += places[i].x_advance;
        if (!glyphs[i].codepoint || (places[i].x_advance == 0) != accents)
            continue;
        size_t first = path->count;
        hb_font_get_glyph_shape(font->font, glyphs[i].codepoint, font->pen, path);
        points_transform(path_from(path, first), affine_place(1, origin));
    }
    return path_since(path, start);
}

/* Adds the word's outlines, from x = 0. */
static bool shape_word(struct text_outline *font, struct text_line line, struct word *word,
                       struct path *path, struct error *err) {
    hb_buffer_t *buffer = font->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_buffer_add_utf32(buffer, line.characters, line.count, (unsigned)word->first, word->count);
    hb_buffer_set_direction(buffer, word->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); /* not the server's */
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font->font, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = line.characters[glyphs[i].cluster];
        if (!glyphs[i].codepoint && !text_is_space(character))
            return text_fail_missing(character, "upload a font that has it, or leave it out", err);
        word->advance += places[i].x_advance;
    }
    word->letters = add_glyphs(font, false, path);
    word->accents = add_glyphs(font, true, path);
    return hb_buffer_allocation_successful(buffer) || fail_memory(err);
}

static double width_before(const struct word *words, int count, int position) {
    double width = 0;
    for (int i = 0; i < count; i++)
        if (words[i].position < position)
            width += words[i].advance;
    return width;
}

static double leading(const struct text_outline *font) {
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(font->font, HB_DIRECTION_LTR, &extents);
    return fmax((double)extents.ascender - extents.descender + extents.line_gap,
                hb_face_get_upem(hb_font_get_face(font->font)));
}

static void place_shape(struct span outline, struct point origin, bool right_to_left,
                        struct drawing *drawing) {
    points_transform(path_slice(&drawing->path, outline), affine_place(1, origin));
    if (outline.count)
        drawing_add(drawing, (struct mark){MARK_SHAPE, outline, .right_to_left = right_to_left});
}

bool text_outline_write(struct text_line line, struct text_outline *font, struct drawing *drawing,
                        struct error *err) {
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (line.count && !fribidi_log2vis(line.characters, line.count, &direction, NULL,
                                       font->positions, NULL, font->levels))
        return fail_memory(err);
    int count = 0;
    for (int first = 0; first < line.count; first += font->words[count++].count) {
        font->words[count] = find_word(font, line, first);
        if (!shape_word(font, line, &font->words[count], &drawing->path, err))
            return false;
    }
    /* Right-to-left lines end at x = 0, so that their right edges line up. */
    double left = FRIBIDI_IS_RTL(direction) ? -width_before(font->words, count, line.count) : 0;
    for (const struct word *word = font->words; word < font->words + count; word++) {
        struct point origin = {left + width_before(font->words, count, word->position),
                               line.number * leading(font)};
        place_shape(word->letters, origin, word->right_to_left, drawing);
        place_shape(word->accents, origin, word->right_to_left, drawing);
    }
    return true;
}
