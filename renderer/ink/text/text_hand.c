/* Joins the letters of a word, and dots and crosses them when the word is done. */
#include "renderer/ink/text/text_hand.h"

#include "renderer/ink/nib.h"
#include "renderer/ink/smooth.h"
#include "renderer/ink/text/accent.h"

#include <ctype.h>
#include <fribidi.h>
#include <string.h>

/* In the glyphs' units. */
static const struct style {
    double radius, shading, tremor;
    double slant, stretch; /* beyond the font's own; the stretch is of what is tall or deep */
    double sway;           /* how far the baseline wanders */
    double space, leading;
} styles[] = {
    [HAND_SCRIPT] = {0.6, 1, 0.6, .slant = 0.16, .stretch = 0.2, .sway = 0.45, 10, 42},
    [HAND_PRINT] = {0.8, 0.2, 0.5, .slant = 0.05, .stretch = 0, .sway = 0.25, 13, 36},
};

/* Where the script's letters hand the pen to one another. */
enum { JOIN_Y = 4 };

/* Small letters stand on the baseline or hang from the capitals' height. */
enum height { FULL, SMALL, RAISED, LOWERED };

struct writer {
    enum text_hand hand;
    struct glyph glyph; /* loaded, and waiting for its accents */
    bool has_glyph;
    enum height height;
    struct path body, late; /* of the word so far */
    double x;
    struct path *out;
};

/* Whether the last letter ended by reaching for the next one. */
static bool reaches_on(const struct writer *writer) {
    const struct path *body = &writer->body;
    return writer->hand == HAND_SCRIPT && body->count > 2 &&
           point_distance(body->items[body->count - 1].at, (struct point){writer->x, JOIN_Y}) < 0.1;
}

/* These capitals of the script end on a rising stroke, just short of the next letter. */
static void close_gap(struct writer *writer) {
    if (writer->hand != HAND_SCRIPT || !strchr("EHJKLQRYZ", writer->glyph.letter) ||
        !writer->body.count)
        return;
    struct point *end = &writer->body.items[writer->body.count - 1].at;
    writer->x = end->x + (end->y - JOIN_Y);
    *end = (struct point){writer->x, JOIN_Y};
}

/* Takes back the end of the word's last stroke, from `x` on, and gives where that leaves the pen.
 */
static struct point take_back(struct path *body, double x) {
    while (!body->items[body->count - 1].starts && body->items[body->count - 1].at.x > x)
        body->count--;
    return body->items[body->count - 1].at;
}

/* A paragraph's last stroke runs out in a long curve, as a signature's does. */
static void run_out(struct path *body, double x) {
    static const struct point curve[] = {
        {1, 0.22}, {6, 0.55}, {11, 1}}; /* on, and share of the rise */
    double y = take_back(body, x - 3.5).y;
    for (size_t i = 0; i < COUNT_OF(curve); i++)
        path_line_to(body, (struct point){x + curve[i].x, mix(y, 0.5, curve[i].y)});
}

/* An e starts inside its own loop, so the stroke before it must aim there instead. */
static struct points lead_into_loop(struct path *body, struct points letter) {
    if (take_back(body, letter.items[0].at.x - 3.5).y < letter.items[0].at.y)
        letter = (struct points){letter.items + 1, letter.count - 1};
    letter.items[0].starts = false;
    return letter;
}

/* Whether `next` lies along the line that ends at `last`, as up a stem and back down. */
static bool is_in_line(const struct pen_point *last, struct point next) {
    return !last->starts && fabs(point_dot(point_heading(last[-1].at, last->at),
                                           point_heading(last->at, next))) > 0.97;
}

static void add_to_word(struct path *word, struct points letter, bool retraces) {
    for (size_t i = 0; i < letter.count; i++) {
        struct pen_point point = letter.items[i];
        if (i > 1 && retraces && is_in_line(&letter.items[i - 1], point.at))
            point.starts = false;
        if (!word->count || point_distance(word->items[word->count - 1].at, point.at) > 0)
            path_add(word, point);
    }
}

static void shrink_glyph(struct glyph *glyph, enum text_hand hand, enum height height) {
    static const double SCALE = 0.55;
    static const double rises[][2] = {[SMALL] = {0, 0}, [RAISED] = {8, 10}, [LOWERED] = {-4, -4}};
    glyph_scale(glyph, (struct point){SCALE, SCALE});
    glyph_raise(glyph, hand, rises[height][hand]);
}

static void place_glyph(struct writer *writer) {
    if (!writer->has_glyph)
        return;
    writer->has_glyph = false;
    struct glyph *glyph = &writer->glyph;
    if (writer->height != FULL)
        shrink_glyph(glyph, writer->hand, writer->height);
    struct points body = path_from(&glyph->body, 0), late = path_from(&glyph->late, 0);
    struct affine place = affine_place(1, (struct point){writer->x, 0});
    points_transform(body, place);
    points_transform(late, place);
    if (glyph->letter == 'e' && body.count > 1 && writer->height == FULL && reaches_on(writer))
        body = lead_into_loop(&writer->body, body);
    bool has_stems = islower(glyph->letter) || strchr("MNU", glyph->letter);
    add_to_word(&writer->body, body, writer->hand == HAND_SCRIPT && has_stems);
    path_append(&writer->late, late);
    writer->x += glyph->advance;
    if (writer->height == FULL)
        close_gap(writer);
    writer->out->failed |= glyph->body.failed || glyph->late.failed;
}

static void smooth_out(struct writer *writer, struct path *coarse) {
    for (struct points rest = path_from(coarse, 0), stroke; points_take_stroke(&rest, &stroke);)
        smooth_stroke(stroke, GLYPH_CAPITAL_HEIGHT, styles[writer->hand].tremor, writer->out);
    writer->out->failed |= coarse->failed;
    coarse->count = 0;
}

static void end_word(struct writer *writer, bool runs_out) {
    place_glyph(writer);
    if (runs_out && reaches_on(writer) &&
        utf8proc_category((int32_t)writer->glyph.character) == UTF8PROC_CATEGORY_LL)
        run_out(&writer->body, writer->x);
    smooth_out(writer, &writer->body);
    smooth_out(writer, &writer->late);
}

/* `part` is a letter or a combining mark. */
static bool write_part(struct writer *writer, uint32_t part, enum height height) {
    if (character_is_invisible(part))
        return true;
    if (character_is_space(part)) {
        end_word(writer, false);
        writer->x += styles[writer->hand].space;
        return true;
    }
    if (utf8proc_category((int32_t)part) == UTF8PROC_CATEGORY_MN) {
        if (!writer->has_glyph)
            writer->has_glyph = glyph_load(&writer->glyph, writer->hand, ' ');
        return accent_add(&writer->glyph, writer->hand, part);
    }
    place_glyph(writer);
    writer->has_glyph = glyph_load(&writer->glyph, writer->hand, part);
    writer->height = height;
    return writer->has_glyph;
}

/* Decomposing ², ½ or ㎡ gives plain letters and digits; this says where part i of them goes. */
static enum height height_of(int decomposition, const int32_t *parts, int i) {
    bool is_digit = parts[i] >= '0' && parts[i] <= '9';
    switch (decomposition) {
    case UTF8PROC_DECOMP_TYPE_SUPER:
        return RAISED;
    case UTF8PROC_DECOMP_TYPE_SUB:
        return LOWERED;
    case UTF8PROC_DECOMP_TYPE_FRACTION:
        return !i ? RAISED : is_digit ? SMALL : FULL;
    case UTF8PROC_DECOMP_TYPE_SQUARE:
        return i && is_digit ? RAISED : FULL;
    default:
        return FULL;
    }
}

/* A circled letter or number is put in brackets. */
static bool write_character(struct writer *writer, uint32_t character) {
    int32_t parts[32]; /* Unicode's longest decomposition has 18 */
    utf8proc_ssize_t count = utf8proc_decompose_char((int32_t)character, parts, COUNT_OF(parts),
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    int decomposition = utf8proc_get_property((int32_t)character)->decomp_type;
    bool circled = decomposition == UTF8PROC_DECOMP_TYPE_CIRCLE;
    bool ok = !circled || write_part(writer, '(', FULL);
    for (int i = 0; ok && i < count; i++)
        ok = write_part(writer, (uint32_t)parts[i], height_of(decomposition, parts, i));
    return ok && (!circled || write_part(writer, ')', FULL));
}

static void release_writer(struct writer *writer) {
    glyph_release(&writer->glyph);
    path_release(&writer->body);
    path_release(&writer->late);
}

uint32_t text_hand_lacks(enum text_hand hand, struct characters cluster) {
    struct path unused = {0};
    struct writer writer = {.hand = hand, .out = &unused};
    uint32_t lacking = 0;
    for (int i = 0; i < cluster.count && !lacking; i++)
        if (!write_character(&writer, cluster.items[i]))
            lacking = cluster.items[i];
    release_writer(&writer);
    path_release(&unused);
    return lacking;
}

void text_hand_shape(enum text_hand hand, struct text_run *run, struct path *path) {
    struct writer writer = {.hand = hand, .out = path};
    size_t first = path->count;
    for (int i = run->first; i < run->first + run->count; i++) {
        FriBidiChar character = run->line.items[i];
        if (run->right_to_left)
            fribidi_get_mirror_char(character, &character);
        write_character(&writer, character);
    }
    end_word(&writer, run->ends_paragraph);
    release_writer(&writer);
    run->advance = writer.x;
    run->letters = path_since(path, first);
    points_transform(path_from(path, first), affine_place(1, (struct point){0, -GLYPH_BASELINE}));
}

/* Bends the font's ruled letters into a hand's. It is one smooth map, so joins stay joined. */
static struct point loosen(struct point at, const struct style *style, int line) {
    double from_middle = at.y + GLYPH_BASELINE - JOIN_Y, wave = at.x + 37 * line;
    double y = at.y + style->stretch * (from_middle - 6 * tanh(from_middle / 6));
    y += style->sway * (sin(wave / 17) + from_middle / 9 * sin(wave / 7.3));
    return (struct point){at.x - style->slant * y, y};
}

bool text_hand_place(enum text_hand hand, double weight, const struct text_run *run,
                     struct point origin, int line, struct drawing *drawing, struct error *err) {
    const struct style *style = &styles[hand];
    struct points points = path_slice(&drawing->path, run->letters);
    if (!points.count)
        return true;
    float radius = (float)(style->radius * pow(weight / TEXT_REGULAR_WEIGHT, 0.7));
    for (struct pen_point *point = points.items; point < points.items + points.count; point++) {
        point->at = loosen((struct point){origin.x + point->at.x, point->at.y}, style, line);
        point->at.y += origin.y;
        point->radius = radius;
    }
    drawing_add(drawing, (struct mark){MARK_LINE, run->letters});
    return nib_shape(points, GLYPH_CAPITAL_HEIGHT, style->shading, err);
}

double text_hand_leading(enum text_hand hand) {
    return styles[hand].leading;
}
