#include "renderer/ink/text/glyph.h"

#include "renderer/ink/text/hershey.h"
#include "renderer/ink/text/recipe.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

/* The script's letters lean by this much, and its upright figures and signs are made to. */
static const double SCRIPT_LEAN = 0.3;

/* Hershey's small Greek letters are as tall as print's, and lean by this much. */
static const double GREEK_LEAN = 0.17, GREEK_IN_SCRIPT = 0.74;

static const struct point SMALL_CAPITAL = {0.82, 2.0 / 3};

static bool add_character(struct glyph *glyph, enum text_hand hand, uint32_t character);

void glyph_add_strokes(struct glyph *glyph, const char *strokes, struct affine map) {
    struct path *path = &glyph->body;
    for (bool starts = true; *strokes; starts = false) {
        if (*strokes == ';')
            path = &glyph->late;
        if (*strokes == ';' || *strokes == '|') {
            starts = true;
            strokes++;
        }
        char *end = NULL;
        struct point at = {.x = strtod(strokes, &end)};
        at.y = strtod(end + 1, &end);
        path_add(path, (struct pen_point){.at = affine_apply(map, at), .starts = starts});
        strokes = end;
    }
}

struct affine glyph_leaning(enum text_hand hand, struct point origin) {
    return (struct affine){1, 0, hand == HAND_SCRIPT ? -SCRIPT_LEAN : 0, 1, origin.x, origin.y};
}

static void transform(struct glyph *glyph, struct affine map) {
    points_transform(path_from(&glyph->body, 0), map);
    points_transform(path_from(&glyph->late, 0), map);
}

void glyph_scale(struct glyph *glyph, struct point scale) {
    transform(glyph, (struct affine){scale.x, 0, 0, scale.y, 0, GLYPH_BASELINE * (1 - scale.y)});
    glyph->advance *= scale.x;
}

void glyph_raise(struct glyph *glyph, enum text_hand hand, double rise) {
    struct affine leaning = glyph_leaning(hand, (struct point){0});
    transform(glyph, affine_place(1, affine_apply(leaning, (struct point){0, -rise})));
}

static bool has_dot(char letter) {
    return letter == 'i' || letter == 'j';
}

/* The fonts store an i's dot first, and do not mark crossbars. */
static bool is_late(char letter, enum text_hand hand, struct points stroke, bool is_last) {
    if (has_dot(letter))
        return stroke.count == 1;
    return is_last && hand == HAND_SCRIPT && (letter == 't' || letter == 'x');
}

static void add_ascii(struct glyph *glyph, enum text_hand hand, char letter) {
    struct path strokes = {0};
    if (!glyph->advance)
        glyph->letter = letter;
    glyph->advance += hershey_add(hand == HAND_SCRIPT ? HERSHEY_SCRIPT : HERSHEY_PRINT, letter,
                                  glyph->advance, &strokes);
    struct points rest = path_from(&strokes, 0);
    if (!isalpha(letter))
        points_transform(rest, glyph_leaning(hand, (struct point){0}));
    for (struct points stroke; points_take_stroke(&rest, &stroke);)
        path_append(is_late(letter, hand, stroke, !rest.count) ? &glyph->late : &glyph->body,
                    stroke);
    glyph->body.failed |= strokes.failed;
    path_release(&strokes);
}

/* The font has them in place of A to X and a to x. Unicode has a final sigma among them. */
static void add_greek(struct glyph *glyph, enum text_hand hand, uint32_t character) {
    bool is_small = character >= U'α';
    uint32_t index = character - (is_small ? U'α' : U'Α');
    char letter = (char)((is_small ? 'a' : 'A') + index - (index > U'ρ' - U'α'));
    glyph->advance = hershey_add(HERSHEY_GREEK, letter, 0, &glyph->body);
    if (is_small)
        transform(glyph, (struct affine){1, 0, GREEK_LEAN, 1, -2 * GREEK_LEAN, 0});
    if (is_small && hand == HAND_SCRIPT)
        glyph_scale(glyph, (struct point){GREEK_IN_SCRIPT, GREEK_IN_SCRIPT});
    transform(glyph, glyph_leaning(hand, (struct point){0}));
}

static const struct recipe *find_recipe(const struct recipe *table, uint32_t character) {
    while (table->character && table->character != character)
        table++;
    return table->character ? table : NULL;
}

static void follow_recipe(struct glyph *glyph, enum text_hand hand, const struct recipe *recipe,
                          bool is_upright) {
    struct point origin = {glyph->advance, 0};
    const char32_t *base = recipe->base;
    if (*base)
        add_character(glyph, hand, *base++);
    glyph->advance += recipe->room;
    while (*base)
        add_character(glyph, hand, *base++);
    if (recipe->strokes)
        glyph_add_strokes(glyph, recipe->strokes,
                          is_upright ? glyph_leaning(hand, origin) : affine_place(1, origin));
}

static bool add_small_capital(struct glyph *glyph, uint32_t character) {
    uint32_t capital = (uint32_t)utf8proc_toupper((int32_t)character);
    if (capital == character || !add_character(glyph, HAND_PRINT, capital))
        return false;
    glyph_scale(glyph, SMALL_CAPITAL);
    return true;
}

static bool add_character(struct glyph *glyph, enum text_hand hand, uint32_t character) {
    const struct recipe *own =
        find_recipe(hand == HAND_SCRIPT ? recipes_script : recipes_print, character);
    const struct recipe *recipe = own ? own : find_recipe(recipes_shared, character);
    if (recipe)
        follow_recipe(glyph, hand, recipe, !own);
    else if (character >= ' ' && character <= '~')
        add_ascii(glyph, hand, (char)character);
    else if ((character >= U'Α' && character <= U'Ω') || (character >= U'α' && character <= U'ω'))
        add_greek(glyph, hand, character);
    else
        return hand == HAND_PRINT && character >= U'а' && character <= U'ӿ' &&
               add_small_capital(glyph, character);
    return true;
}

bool glyph_load(struct glyph *glyph, enum text_hand hand, uint32_t character) {
    uint32_t dotted = character == U'ı' ? 'i' : character == U'ȷ' ? 'j' : character;
    glyph->body.count = glyph->late.count = 0;
    glyph->advance = 0;
    glyph->character = character;
    glyph->letter = ' ';
    if (!add_character(glyph, hand, dotted))
        return false;
    if (dotted != character)
        glyph->late.count = 0;
    glyph->dotted = has_dot(glyph->letter) && glyph->late.count;
    return true;
}

void glyph_release(struct glyph *glyph) {
    path_release(&glyph->body);
    path_release(&glyph->late);
}
