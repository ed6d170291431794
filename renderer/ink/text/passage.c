#include "renderer/ink/text/passage.h"

#include "renderer/ink/text/text_hand.h"
#include "renderer/ink/text/text_outline.h"

#include <fribidi.h>
#include <linebreak.h>
#include <stdlib.h>
#include <string.h>

enum { SOFT_HYPHEN = 0xAD };

/* Anything longer with no place to break, such as Thai or a web address, may break anywhere. */
enum { LONGEST_WORD = 40 };

/* Composes the text, turns each kind of line break into \n and a tab into a space, and decodes it.
 */
static bool decode(struct passage *passage, const char *text, struct error *err) {
    /* No character takes more bytes than this, even decomposed; so longer text is not read. */
    enum { MOST_BYTES = 12 * TEXT_MAX_CHARACTERS };
    bool fits = strnlen(text, MOST_BYTES + 1) <= MOST_BYTES;
    uint8_t *composed = NULL;
    if (fits && utf8proc_map((const uint8_t *)text, 0, &composed,
                             UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                 UTF8PROC_NLF2LF | UTF8PROC_STRIPCC) < 0)
        return fail_memory(err);
    for (const uint8_t *at = composed; fits && *at;) {
        int32_t character = 0;
        at += utf8proc_iterate(at, -1, &character);
        bool separator = character == 0x2028 || character == 0x2029;
        fits = passage->count < TEXT_MAX_CHARACTERS;
        if (fits)
            passage->characters[passage->count++] = separator ? '\n' : (uint32_t)character;
    }
    free(composed);
    return fits || fail(err, ERR_LIMIT, "the text has more than %d characters; send less of it",
                        TEXT_MAX_CHARACTERS);
}

static void find_clusters(struct passage *passage) {
    const uint32_t *characters = passage->characters;
    int32_t state = 0;
    for (int i = 0; i < passage->count; i++)
        passage->starts_cluster[i] =
            !i || utf8proc_grapheme_break_stateful((int32_t)characters[i - 1],
                                                   (int32_t)characters[i], &state);
}

/* A soft hyphen is passed over, since no hyphen would be drawn. */
static void find_breaks(struct passage *passage) {
    char breaks[TEXT_MAX_CHARACTERS];
    init_linebreak();
    set_linebreaks_utf32(passage->characters, (size_t)passage->count, NULL, breaks);
    for (int first = 0, i = 0; i < passage->count; i++) {
        if (i + 1 < passage->count &&
            (breaks[i] > LINEBREAK_ALLOWBREAK || !passage->starts_cluster[i + 1] ||
             passage->characters[i] == SOFT_HYPHEN))
            continue;
        for (int k = first + 1; k <= i && i - first >= LONGEST_WORD; k++)
            passage->may_break_after[k - 1] = passage->starts_cluster[k] &&
                                              passage->characters[k] != '\n' &&
                                              !character_is_space(passage->characters[k]);
        passage->may_break_after[i] = true;
        first = i + 1;
    }
}

static void find_directions(struct passage *passage) {
    FriBidiCharType types[TEXT_MAX_CHARACTERS];
    fribidi_get_bidi_types(passage->characters, passage->count, types);
    for (int first = 0, i = 0; i < passage->count; i++) {
        if (i + 1 < passage->count && passage->characters[i] != '\n')
            continue;
        FriBidiParType direction = fribidi_get_par_direction(types + first, i + 1 - first);
        while (first <= i)
            passage->right_to_left[first++] = FRIBIDI_IS_RTL(direction);
    }
}

static bool refuse_missing(uint32_t character, const struct text_style *style, struct error *err) {
    const char *cure = "the built-in fonts write Latin, Greek and Cyrillic, so upload a font that "
                       "has it as `font`";
    bool has_color = false;
    for (const struct text_font *font = style->fonts; font < style->fonts + style->font_count;
         font++)
        if (font->file) {
            cure = "give `font` as a list, with one that has it, or leave it out";
            has_color |= font_file_has_color(font->file);
        }
    if (has_color)
        cure = "a pen cannot draw a colour glyph, so use a font of outlines, such as Noto Emoji";
    uint8_t spelled[5] = {0};
    utf8proc_encode_char((int32_t)character, spelled);
    return fail(err, ERR_BAD_VALUE, "%s \"%s\" (U+%04X); %s",
                style->font_count > 1 ? "none of the fonts has" : "the font has no",
                (const char *)spelled, character, cure);
}

static const struct text_font *find_font(struct characters cluster, const struct text_style *style,
                                         struct error *err) {
    uint32_t lacking = 0;
    for (const struct text_font *font = style->fonts; font < style->fonts + style->font_count;
         font++) {
        lacking = font->file ? text_outline_lacks(font->file, cluster)
                             : text_hand_lacks(font->hand, cluster);
        if (!lacking)
            return font;
    }
    refuse_missing(lacking, style, err);
    return NULL;
}

/* What has no shape stays in the font before it, which it may steer. */
static bool choose_fonts(struct passage *passage, const struct text_style *style,
                         struct error *err) {
    const struct text_font *font = style->fonts;
    for (int i = 0; i < passage->count;) {
        struct characters cluster = {passage->characters + i, 1};
        while (i + cluster.count < passage->count && !passage->starts_cluster[i + cluster.count])
            cluster.count++;
        uint32_t base = cluster.items[0];
        if (cluster.count > 1 ||
            !(base == '\n' || character_is_space(base) || character_is_invisible(base)))
            font = find_font(cluster, style, err);
        if (!font)
            return false;
        while (cluster.count--)
            passage->fonts[i++] = font;
    }
    return true;
}

bool passage_read(struct passage *passage, const char *text, const struct text_style *style,
                  struct error *err) {
    if (!decode(passage, text, err))
        return false;
    find_clusters(passage);
    find_breaks(passage);
    find_directions(passage);
    return choose_fonts(passage, style, err);
}
