#include "renderer/ink/text/text_outline.h"

/* The pen of a single-line font. */
static const float LINE_RADIUS = 0.022F * TEXT_EM;

struct shaped {
    const hb_glyph_info_t *glyphs;
    const hb_glyph_position_t *places;
    unsigned count;
};

/* The result lasts until the font next shapes. */
static struct shaped shape(struct font_file *file, const struct text_run *run) {
    hb_buffer_t *buffer = file->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_buffer_add_utf32(buffer, run->line.items, run->line.count, (unsigned)run->first, run->count);
    hb_buffer_set_direction(buffer, run->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); /* not the server's */
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(file->font, buffer, NULL, 0);
    return (struct shaped){hb_buffer_get_glyph_infos(buffer, NULL),
                           hb_buffer_get_glyph_positions(buffer, NULL),
                           hb_buffer_get_length(buffer)};
}

uint32_t text_outline_lacks(struct font_file *file, struct characters cluster) {
    struct shaped shaped = shape(file, &(struct text_run){cluster, 0, cluster.count});
    struct path outline = {0};
    uint32_t missing = 0, visible = 0;
    for (unsigned i = 0; i < shaped.count && !missing; i++) {
        uint32_t character = cluster.items[shaped.glyphs[i].cluster];
        if (character_is_space(character) || character_is_invisible(character))
            continue;
        visible = visible ? visible : character;
        if (shaped.glyphs[i].codepoint)
            font_file_draw(file, shaped.glyphs[i].codepoint, &outline);
        else
            missing = character;
    }
    if (!missing && !outline.count)
        missing = visible;
    path_release(&outline);
    return missing;
}

/* Adds the outlines of the glyphs that take up room, or of those that do not. */
static struct span add_glyphs(struct font_file *file, struct shaped shaped, bool accents,
                              struct path *path) {
    size_t start = path->count;
    double x = 0;
    for (unsigned i = 0; i < shaped.count && !path->failed; i++) {
        const hb_glyph_position_t *place = &shaped.places[i];
        struct point origin = {x + place->x_offset, -(double)place->y_offset};
        x += place->x_advance;
        if (!shaped.glyphs[i].codepoint || (place->x_advance == 0) != accents)
            continue;
        size_t first = path->count;
        font_file_draw(file, shaped.glyphs[i].codepoint, path);
        points_transform(path_from(path, first),
                         affine_place(file->unit, point_scale(origin, file->unit)));
    }
    return path_since(path, start);
}

static enum stroke_rules rules_of(hb_script_t script) {
    switch (script) {
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_HANGUL:
    case HB_SCRIPT_BOPOMOFO:
        return STROKES_BLOCK;
    case HB_SCRIPT_DEVANAGARI:
    case HB_SCRIPT_BENGALI:
    case HB_SCRIPT_GURMUKHI:
        return STROKES_HEADLINE;
    default:
        return STROKES_ALPHABET;
    }
}

void text_outline_shape(struct font_file *file, struct text_run *run, struct path *path) {
    struct shaped shaped = shape(file, run);
    for (unsigned i = 0; i < shaped.count; i++)
        run->advance += shaped.places[i].x_advance * file->unit;
    run->letters = add_glyphs(file, shaped, false, path);
    run->accents = add_glyphs(file, shaped, true, path);
    run->rules = rules_of(hb_buffer_get_script(file->buffer));
    if (run->rules == STROKES_HEADLINE) { /* which comes after the vowel signs too */
        run->letters.count += run->accents.count;
        run->accents.count = 0;
    }
    path->failed |= !hb_buffer_allocation_successful(file->buffer);
}

/* A single-line font's lines are traced too: they are stored in a plotter's order, not a hand's. */
void text_outline_place(const struct font_file *file, const struct text_run *run,
                        struct point origin, struct drawing *drawing) {
    const struct span parts[] = {run->letters, run->accents};
    for (size_t p = 0; p < COUNT_OF(parts); p++) {
        struct points points = path_slice(&drawing->path, parts[p]);
        points_transform(points, affine_place(1, origin));
        for (size_t i = 0; i < points.count && file->is_single_line; i++)
            points.items[i].radius = LINE_RADIUS;
        struct mark mark = {MARK_SHAPE, .right_to_left = run->right_to_left, .rules = run->rules};
        *(file->is_single_line ? &mark.rim : &mark.points) = parts[p];
        if (points.count)
            drawing_add(drawing, mark);
    }
}
