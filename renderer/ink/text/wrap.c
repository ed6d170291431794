#include "renderer/ink/text/wrap.h"

/* What slanted letters and a last flourish add to a line, and how tall one is. */
static const double OVERHANG = 0.5 * TEXT_EM, LINE_DEPTH = 1.1 * TEXT_EM;

/* What framing.c leaves around a block, as a share of its shorter side. */
static const double PADDING = 0.2;

/* Of a room that lacks a side. */
static const double FREE_ASPECT = 1.5;

/* Twice as many lines must be worth this power of two in size, so that a name stays on one. */
static const double LINES_COST = 0.15;

struct block {
    struct point size;
    int lines;
};

/* Puts on each line all that fits in `width`, and at least one word. */
static struct block fill_lines(struct wrap_word *words, int count, double width, double leading) {
    struct block block = {.size.x = OVERHANG}; /* even if a font's advances are negative */
    double x = OVERHANG;
    for (int i = 0; i < count; i++) {
        block.size.x = fmax(block.size.x, x + words[i].width);
        x += words[i].width + words[i].space;
        words[i].ends_line = words[i].ends_paragraph || x + words[i + 1].width > width;
        if (words[i].ends_line) {
            block.lines++;
            x = OVERHANG;
        }
    }
    block.size.y = (block.lines - 1) * leading + LINE_DEPTH;
    return block;
}

/* Tries ever narrower blocks. Of equals the narrowest wins, since its lines are the most even. */
static double best_width(struct wrap_word *words, int count, struct point room, double leading) {
    double best = 0, best_score = 0;
    for (double width = INFINITY;;) {
        struct block block = fill_lines(words, count, width, leading);
        double padding = PADDING * fmin(block.size.x, block.size.y);
        double scale = fmin(room.x / (block.size.x + padding), room.y / (block.size.y + padding));
        double score = scale / pow(block.lines, LINES_COST);
        if (score >= best_score) {
            best = width;
            best_score = score;
        }
        if (block.size.x > width) /* one word is that wide */
            return best;
        width = block.size.x * 0.99;
    }
}

static bool fits_at_size(struct wrap_word *words, int count, struct point room, double leading) {
    struct point size = fill_lines(words, count, room.x, leading).size;
    return size.x - OVERHANG <= room.x && (room.y == 0 || size.y - LINE_DEPTH / 4 <= room.y);
}

void wrap_words(struct wrap_word *words, int count, const struct text_style *style,
                double leading) {
    struct point room = style->room;
    if (style->size > 0 && room.x > 0 &&
        fits_at_size(words, count, point_scale(room, TEXT_EM / style->size), leading))
        return;
    if (room.x == 0 || room.y == 0)
        room = (struct point){FREE_ASPECT, 1};
    fill_lines(words, count, best_width(words, count, room, leading), leading);
}
