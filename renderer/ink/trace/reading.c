#include "renderer/ink/trace/reading.h"

#include <limits.h>
#include <stdlib.h>

/* A line of writing, as far as it has been read. Its band follows it up or down the page. */
struct line {
    struct box first; /* its first piece's */
    double top, bottom, right;
    double y, length; /* y is the mean, by length */
    int word;
};

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_height(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    return compare(box_height(a->box), box_height(b->box));
}

static int by_role_and_x(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    int order =
        a->role != b->role ? (int)a->role - (int)b->role : compare(a->box.left, b->box.left);
    return order ? order : a->id - b->id;
}

static int as_written(const void *left, const void *right) {
    const struct piece *a = left, *b = right;
    if (a->line != b->line)
        return a->line_y != b->line_y ? compare(a->line_y, b->line_y) : a->line - b->line;
    return a->word != b->word ? a->word - b->word : by_role_and_x(a, b);
}

/* The height of the piece that the middle of all the ink's length falls in. */
static double usual_height(struct piece *pieces, int count) {
    qsort(pieces, (size_t)count, sizeof *pieces, by_height);
    double half = 0;
    for (int i = 0; i < count; i++)
        half += pieces[i].length / 2;
    int i = 0;
    for (; i + 1 < count && half > pieces[i].length; i++)
        half -= pieces[i].length;
    return box_height(pieces[i].box);
}

/* The line whose band a piece shares most, or `count` for a new one. */
static int find_line(const struct line *lines, int count, struct box box) {
    int best = count;
    double best_share = 0;
    for (int i = 0; i < count; i++) {
        double shared = LESSER(lines[i].bottom, box.bottom) - GREATER(lines[i].top, box.top);
        double band = lines[i].bottom - lines[i].top, share = shared / sqrt(band);
        if (shared > 0.4 * LESSER(band, box_height(box)) && share > best_share) {
            best = i;
            best_share = share;
        }
    }
    return best;
}

static void extend_line(struct line *line, struct piece *piece, double letter_size) {
    struct box box = piece->box;
    if (line->length == 0)
        line->first = box;
    double pull = line->length > 0 ? 0.4 : 1;
    line->top = mix(line->top, box.top, pull);
    line->bottom = mix(line->bottom, box.bottom, pull);
    if (line->length == 0 || box.left - line->right > 0.4 * letter_size)
        line->word++;
    line->right = line->length > 0 ? fmax(line->right, box.right) : box.right;
    line->length += piece->length;
    line->y = mix(line->y, box_centre(box).y, piece->length / line->length);
    piece->word = line->word;
}

/* Writing that climbs or falls may slip out of its band. A line that starts beside the end of
 * another is read straight after that one. */
static void chain_lines(struct line *lines, int count, double letter_size) {
    for (struct line *line = lines; line < lines + count; line++)
        for (const struct line *before = lines; before < line; before++) {
            struct box end = {before->right, before->top, before->right, before->bottom};
            if (line->first.left > before->right - letter_size / 2 &&
                line->first.top < end.bottom + letter_size / 4 &&
                line->first.bottom > end.top - letter_size / 4 &&
                box_gap(end, line->first) < 3 * letter_size)
                line->y = before->y;
        }
}

/* Long, nearly straight and nearer level than upright. */
static bool is_bar(const struct piece *piece) {
    return box_width(piece->box) > 1.5 * box_height(piece->box) &&
           piece->length < 1.15 * box_width(piece->box);
}

/* Whether letters sit just above the middle of a bar, and no others sit under it. */
static bool underlines(const struct piece *bar, const struct piece *pieces, int count,
                       double letter_size) {
    struct point middle = box_centre(bar->box);
    bool above = false, below = false;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++)
        if (!is_bar(piece) && box_gap(piece->box, box_at(middle)) < letter_size / 2) {
            above |= box_centre(piece->box).y < middle.y;
            below |= piece->box.top > middle.y;
        }
    return above && !below;
}

/* A quotation mark, or a large accent: short, and above the middle of a taller piece beside it. */
static bool is_raised(const struct piece *mark, const struct piece *pieces, int count,
                      double letter_size) {
    bool raised = false;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece == mark || box_gap(piece->box, mark->box) > 0.6 * letter_size ||
            box_height(piece->box) < box_height(mark->box))
            continue;
        if (box_centre(piece->box).y < mark->box.bottom)
            return false;
        raised |= piece->box.top < mark->box.bottom + 0.3 * letter_size;
    }
    return raised;
}

/* A box or a ring around some lines of writing. */
static bool is_frame(const struct piece *frame, const struct piece *pieces, int count,
                     double letter_size) {
    int held = 0;
    for (int i = 0; i < count && box_height(frame->box) > 3 * letter_size; i++)
        held += box_height(pieces[i].box) > letter_size / 2 && box_holds(frame->box, pieces[i].box);
    return held > 4 && frame->length < 3 * (box_width(frame->box) + box_height(frame->box));
}

static enum piece_role role_of(const struct piece *piece, const struct piece *pieces, int count,
                               double letter_size) {
    double width = box_width(piece->box);
    double height = box_height(piece->box);
    if (width < 0.7 * letter_size &&
        (height < 0.35 * letter_size ||
         (height < 0.7 * letter_size && is_raised(piece, pieces, count, letter_size))))
        return PIECE_SMALL;
    bool is_underline =
        width > letter_size && is_bar(piece) && underlines(piece, pieces, count, letter_size);
    return is_underline || is_frame(piece, pieces, count, letter_size) ? PIECE_UNDERLINE
                                                                       : PIECE_LETTERS;
}

/* Beside tall letters, a short one that stands apart is no larger than an accent. But it is longer,
 * and level with them. */
static bool is_short_letter(const struct piece *piece, struct box beside, double letter_size) {
    double y = box_centre(piece->box).y;
    return piece->length > 0.4 * letter_size && !is_bar(piece) &&
           y > box_centre(beside).y - letter_size / 8 && y < beside.bottom;
}

static void join_nearest(struct piece *piece, const struct piece *large, int count,
                         double letter_size) {
    const struct piece *nearest = large;
    double least = INFINITY;
    for (const struct piece *other = large; other < large + count; other++) {
        double gap = box_gap(piece->box, other->box);
        if (gap < least) {
            least = gap;
            nearest = other;
        }
    }
    piece->line = nearest->line;
    piece->word = piece->role == PIECE_UNDERLINE ? INT_MAX : nearest->word;
    if (piece->role == PIECE_SMALL && is_short_letter(piece, nearest->box, letter_size))
        piece->role = PIECE_LETTERS;
}

bool reading_order(struct piece *pieces, int count, struct error *err) {
    if (!count)
        return true;
    struct line *lines = calloc((size_t)count, sizeof *lines);
    if (!lines)
        return fail_memory(err);
    double size = usual_height(pieces, count);
    for (int i = 0; i < count; i++)
        pieces[i].role = role_of(&pieces[i], pieces, count, size);
    qsort(pieces, (size_t)count, sizeof *pieces, by_role_and_x);
    int line_count = 0, large = 0;
    for (; large < count && pieces[large].role == PIECE_LETTERS; large++) {
        int line = pieces[large].line = find_line(lines, line_count, pieces[large].box);
        line_count = GREATER(line_count, line + 1);
        extend_line(&lines[line], &pieces[large], size);
    }
    chain_lines(lines, line_count, size);
    for (int i = 0; i < count; i++) {
        if (i >= large)
            join_nearest(&pieces[i], pieces, large, size);
        pieces[i].line_y = lines[pieces[i].line].y;
    }
    qsort(pieces, (size_t)count, sizeof *pieces, as_written);
    free(lines);
    return true;
}
