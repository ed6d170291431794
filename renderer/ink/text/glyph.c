#include "renderer/ink/text/glyph.h"

#include "renderer/ink/text/hershey.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The script's letters lean by this much, and its upright figures and signs are made to. */
static const double SCRIPT_LEAN = 0.3;

enum seat { ABOVE, BELOW, TAIL, SHOULDER };

/* Strokes are written "x,y x,y|x,y". An accent's are measured from where it sits. */
static const struct accent {
    uint32_t character;
    enum seat seat;
    const char *strokes;
} accents[] = {
    {0x300, ABOVE, "-2,-3.5 1,0"},                                     /* grave */
    {0x301, ABOVE, "2,-3.5 -1,0"},                                     /* acute */
    {0x302, ABOVE, "-2.6,0 0,-3.6 2.6,0"},                             /* circumflex */
    {0x303, ABOVE, "-4,0 -2,-2 0,-1.2 2,-0.4 4,-2.4"},                 /* tilde */
    {0x304, ABOVE, "-3.5,-0.5 3.5,-0.5"},                              /* macron */
    {0x306, ABOVE, "-3,-3 -2,-0.7 0,0 2,-0.7 3,-3"},                   /* breve */
    {0x307, ABOVE, "0,-1"},                                            /* dot */
    {0x308, ABOVE, "-2.2,-1|2.2,-1"},                                  /* diaeresis */
    {0x309, ABOVE, "-1.5,-4 0.3,-5 2,-3.6 0.3,-2 0,0"},                /* hook */
    {0x30A, ABOVE, "0,-4.4 -2,-3.3 -2,-1.1 0,0 2,-1.1 2,-3.3 0,-4.4"}, /* ring */
    {0x30B, ABOVE, "0,-3.5 -2.5,0|4,-3.5 1.5,0"},                      /* double acute */
    {0x30C, ABOVE, "-2.6,-3.6 0,0 2.6,-3.6"},                          /* caron */
    {0x31B, SHOULDER, "-0.5,1 2,0 3,-1.5 2.5,-3.2"},                   /* horn */
    {0x323, BELOW, "0,4"},                                             /* dot below */
    {0x326, BELOW, "0.6,3 0.6,5 -1,7"},                                /* comma below */
    {0x327, BELOW, "0.5,0 -0.3,2.2 1.8,3 2,4.8 0,5.8 -2,5.3"},         /* cedilla */
    {0x328, TAIL, "0,0 -2,2 -2.3,4.2 -0.6,5.2 1.4,4.4"},               /* ogonek */
    {0x331, BELOW, "-3.5,3.5 3.5,3.5"},                                /* macron below */
};

enum { CARON = 0x30C, CEDILLA = 0x327, ACUTE = 0x301, COMMA_BELOW = 0x326 };

/* On tall letters a caron is written as an apostrophe. */
static const struct accent side_caron = {CARON, SHOULDER, "3.6,-1 3.6,1 2.6,3"};

#define RING "10,-10 3.6,-7.4 1,-1 3.6,5.4 10,8 16.4,5.4 19,-1 16.4,-7.4 10,-10"
#define HEART "10,-3 8,-7 5,-8 2,-6 2,-2 5,3 10,9|10,-3 12,-7 15,-8 18,-6 18,-2 15,3 10,9"

/* Characters that do not decompose: ASCII ones side by side, and further strokes for each hand.
 * Where those are given once, they are upright and the script leans them. */
static const struct recipe {
    uint32_t character;
    const char *letters;
    const char *strokes[2];
    double overlap;
} recipes[] = {
    {U'Ł', "L", {"4,4.5 14.5,2", "0,2 9,-4"}},
    {U'ł', "l", {"-1,-1 8,-6", "1,0 7,-4"}},
    {U'Đ', "D", {"5,-1 15,-1", "0,-2 9,-2"}},
    {U'Ð', "D", {"5,-1 15,-1", "0,-2 9,-2"}},
    {U'đ', "d", {"8,-7 17,-7", "11,-9 19,-9"}},
    {U'ð', "o", {"9,3 9.5,-3 8,-8 5,-11|5,-5 12,-9", "16,1 15,-5 12,-9 8,-12|8,-8 16,-11"}},
    {U'Ħ', "H", {"5,-6 24,-6", "1,-7 21,-7"}},
    {U'ħ', "h", {"0,-5 10,-5", "1,-9 9,-9"}},
    {U'Ŧ', "T", {"8,0 18,0", "4,-1 12,-1"}},
    {U'ŧ', "t", {"-1,-1 6,-1", "2,0 9,0"}},
    {U'Ø', "O", {"20,-14 1,11", "19,-14 3,11"}},
    {U'ø', "o", {"10,-2 -1,11", "16,-7 3,11"}},
    {U'Æ', "AE", {""}, 4},
    {U'æ', "ae", {""}, 4},
    {U'Œ', "OE", {""}, 5},
    {U'œ', "oe", {""}, 4},
    {U'Þ',
     " ",
     {"7,-12 1,9|5.5,-7 11,-7 14,-5 14,-1 11,3 7,4 2.5,4",
      "3,-12 3,9|3,-7 9,-7 13,-5 14,-1.5 13,2 9,4 3,4"}},
    {U'þ', "p", {"6.5,-12 3,-1", "4,-12 4,-5"}},
    {U'ß',
     " ",
     {"-2,16 2,1 5,-8 8,-11.5 11,-11 11.5,-8 9.5,-4.5 6,-3 10,-1 11.5,3 10,7 7,9 4,8",
      "3,9 3,-7 4.5,-11 8,-12 11,-10.5 11.5,-7 10,-4.5 7,-3 12,-1 14,3 13,7 10,9 7,8.5"}},
    {U'Ŋ', "N", {"17,8 15,15 13,18 10,18", "18,9 17.5,13 15,15.5 12,15.5"}},
    {U'ŋ', "n", {"11,6 8,16 6,19 3,19", "15,9 14.5,13 12,15.5 9,15.5"}},
    {U'ı', "i", {""}},
    {U'ȷ', "j", {""}},
    {U'ĸ', "k", {""}},
    {U'¡', " ", {"11,-3|10,2 6,16", "8,-4|8,1 8,16"}, 4},
    {U'¿',
     " ",
     {"11,-3|10,2 9,6 4,9 2,13 4,16 8,16 11,13", "8,-4|8,1 8,5 4,8 2,12 5,16 10,16 13,12"}},
    {U'·', " ", {"5,2", "5,0"}, 6},
    {U'€', "C", {"-1,-3 11,-3|-2,1 9,1", "0,-4 12,-4|0,1 11,1"}},
    {U'£', "L", {"5,3.5 14,3.5", "0,-2 10,-2"}},
    {U'¥', " ", {"2,-12 8,-2 14,-12|8,-2 8,9|4,0 12,0|4,4 12,4"}},
    {U'¢', " ", {"12,-2 8,-4 4,-2 3,2 5,6 9,7 12,5|8,-8 8,11"}},
    {U'«', " ", {"7,-1 3,3 7,7|12,-1 8,3 12,7"}, 1},
    {U'»', " ", {"3,-1 7,3 3,7|8,-1 12,3 8,7"}, 1},
    {U'°', " ", {"6,-12 3.5,-11 3,-8.5 4.5,-6.3 7.5,-6.3 9,-8.5 8.5,-11 6,-12"}, 5},
    {U'×', " ", {"4,-3 12,6|12,-3 4,6"}},
    {U'÷', " ", {"3,1 13,1|8,-4|8,6"}},
    {U'±', " ", {"8,-5 8,5|3,0 13,0|3,9 13,9"}},
    {U'¬', " ", {"3,0 13,0 13,5"}},
    {U'¦', " ", {"5,-13 5,-2|5,3 5,14"}, 6},
    {U'¤',
     " ",
     {"8,-3 5,-2 4,1 5,4 8,5 11,4 12,1 11,-2 8,-3|3,-4 5,-2|13,-4 11,-2|3,6 5,4|13,6 11,4"}},
    {U'¶', " ", {"14,-12 6,-12 3,-10 2,-7 3,-4 6,-2 8,-2|8,-12 8,12|12,-12 12,12"}},
    {U'§', " ", {"11,-10 8,-12 5,-10 5,-7 11,-2 12,1 9,4|7,-5 4,-2 5,1 11,6 11,9 8,11 5,9"}},
    {U'μ', " ", {"3,-2 3,16|3,5 5,8.5 8,8.5 11,5|11,-2 11,7 13,9"}},
    {U'©', " ", {RING "|13,-4 10,-5.5 7,-4 6,-1 7,2 10,3.5 13,2"}, -5},
    {U'®', " ", {RING "|7.5,3.5 7.5,-5.5|7.5,-5.5 11,-5.5 13,-3.5 11,-1 7.5,-1|10,-1 13,3.5"}, -5},
    {U'♥', " ", {HEART}, -3},
    {U'♡', " ", {HEART}, -3},
    {U'❤', " ", {HEART}, -3},
    {U'•', " ", {"5,0"}, 6},
    {U'−', "-", {""}},
    {U'‘', "'", {""}},
    {U'’', "'", {""}},
    {U'ʻ', "'", {""}},
    {U'ʼ', "'", {""}},
    {U'‚', ",", {""}},
    {U'“', "\"", {""}},
    {U'”', "\"", {""}},
    {U'„', ",,", {""}, 4},
    {U'-', " ", {"3,3 10,2.5", "3,1 11,1"}, 3},
    {U'‐', " ", {"3,3 10,2.5", "3,1 11,1"}, 3},
    {U'–', " ", {"2,3 14,2.5", "2,1 14,1"}},
    {U'—', "-", {""}},
    {U'⁄', "/", {""}},
};

static void add_strokes(struct path *path, const char *strokes, struct affine map) {
    for (bool starts = true; *strokes;) {
        char *end = NULL;
        struct point at = {.x = strtod(strokes, &end)};
        at.y = strtod(end + 1, &end);
        path_add(path, (struct pen_point){.at = affine_apply(map, at), .starts = starts});
        starts = *end == '|';
        strokes = end + starts;
    }
}

static struct affine leaning(enum text_hand hand, struct point origin) {
    return (struct affine){1, 0, hand == HAND_SCRIPT ? -SCRIPT_LEAN : 0, 1, origin.x, origin.y};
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

static void add_letter(struct glyph *glyph, enum text_hand hand, char letter) {
    struct path strokes = {0};
    glyph->advance += hershey_add(hand, letter, glyph->advance, &strokes);
    struct points rest = path_from(&strokes, 0);
    if (hand == HAND_SCRIPT && !isalpha(letter))
        points_transform(rest, leaning(hand, (struct point){0}));
    for (struct points stroke; points_take_stroke(&rest, &stroke);)
        path_append(is_late(letter, hand, stroke, !rest.count) ? &glyph->late : &glyph->body,
                    stroke);
    glyph->body.failed |= strokes.failed;
    path_release(&strokes);
}

static void follow_recipe(struct glyph *glyph, enum text_hand hand, const struct recipe *recipe) {
    glyph->letter = recipe->letters[0];
    add_letter(glyph, hand, glyph->letter);
    glyph->advance -= recipe->overlap;
    if (recipe->letters[1])
        add_letter(glyph, hand, recipe->letters[1]);
    if (has_dot(glyph->letter))
        glyph->late.count = 0;
    struct path *path = glyph->letter == ' ' ? &glyph->body : &glyph->late;
    if (recipe->strokes[HAND_PRINT])
        add_strokes(path, recipe->strokes[hand], AFFINE_IDENTITY);
    else
        add_strokes(path, recipe->strokes[0], leaning(hand, (struct point){0}));
}

bool glyph_load(struct glyph *glyph, enum text_hand hand, uint32_t character) {
    glyph->body.count = glyph->late.count = 0;
    glyph->advance = 0;
    glyph->dotted = false;
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        if (recipes[i].character == character) {
            follow_recipe(glyph, hand, &recipes[i]);
            return true;
        }
    if (character < ' ' || character > '~')
        return false;
    glyph->letter = (char)character;
    add_letter(glyph, hand, glyph->letter);
    glyph->dotted = has_dot(glyph->letter) && glyph->late.count;
    return true;
}

/* Around the points from y = `top` down to `bottom`. */
static struct box band(const struct path *path, double top, double bottom) {
    struct box box = BOX_EMPTY;
    for (size_t i = 0; i < path->count; i++)
        if (path->items[i].at.y >= top && path->items[i].at.y <= bottom)
            box = box_join(box, box_at(path->items[i].at));
    return box;
}

static struct point find_seat(const struct glyph *glyph, enum seat seat) {
    struct box body = points_spine(path_from(&glyph->body, 0));
    struct box head = band(&glyph->body, body.top, body.top + 2);
    struct box foot = band(&glyph->body, GLYPH_BASELINE - 0.5, GLYPH_BASELINE + 0.5);
    if (box_is_empty(body))
        head = (struct box){0, 0, glyph->advance, 0};
    if (box_is_empty(foot))
        foot = head;
    if (seat == SHOULDER)
        return (struct point){head.right, head.top};
    if (seat != ABOVE)
        return (struct point){seat == TAIL ? foot.right - 1 : box_centre(foot).x, GLYPH_BASELINE};
    double taken = points_spine(path_from(&glyph->late, 0)).top; /* accents stack */
    return (struct point){box_centre(head).x, fmin(head.top - 3.5, taken - 2)};
}

static const struct accent *find_accent(uint32_t character, char letter) {
    if (character == CARON && strchr("dltL", letter))
        return &side_caron;
    if (character == CEDILLA && strchr("GKLNRgklnr", letter)) /* Latvian writes a comma */
        character = letter == 'g' ? ACUTE : COMMA_BELOW;
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        if (accents[i].character == character)
            return &accents[i];
    return NULL;
}

bool glyph_add_accent(struct glyph *glyph, enum text_hand hand, uint32_t accent) {
    const struct accent *found = find_accent(accent, glyph->letter);
    if (!found)
        return false;
    if (found->seat == ABOVE && glyph->dotted) {
        glyph->dotted = false;
        memmove(glyph->late.items, glyph->late.items + 1,
                --glyph->late.count * sizeof *glyph->late.items);
    }
    struct point seat = find_seat(glyph, found->seat);
    if (found->seat == ABOVE && hand == HAND_SCRIPT)
        seat.x += SCRIPT_LEAN * (fmin(points_spine(path_from(&glyph->body, 0)).top, 0) - seat.y);
    add_strokes(&glyph->late, found->strokes, leaning(hand, seat));
    return true;
}

void glyph_release(struct glyph *glyph) {
    path_release(&glyph->body);
    path_release(&glyph->late);
}
