/* Lays a text out: into words, those into lines, and the lines under one another. */
#include "renderer/ink/text/text.h"

#include "renderer/ink/text/font_file.h"
#include "renderer/ink/text/text_hand.h"
#include "renderer/ink/text/text_line.h"
#include "renderer/ink/text/wrap.h"

#include <stdlib.h>

struct layout {
    const struct text_style *style;
    struct passage passage;
    struct wrap_word words[TEXT_MAX_CHARACTERS];
    int word_count;
    double leading;
};

static double find_leading(const struct layout *layout) {
    if (layout->style->line_height > 0)
        return layout->style->line_height * TEXT_EM;
    double leading = 0;
    for (int i = 0; i < layout->passage.count; i++) {
        const struct text_font *font = layout->passage.fonts[i];
        leading = fmax(leading,
                       font->file ? font_file_leading(font->file) : text_hand_leading(font->hand));
    }
    return leading;
}

/* Without wrapping, a paragraph is one word. */
static void find_words(struct layout *layout) {
    const struct passage *passage = &layout->passage;
    for (int first = 0, i = 0; i < passage->count; i++) {
        bool ends_paragraph = i + 1 == passage->count || passage->characters[i] == '\n';
        if (!ends_paragraph && !(layout->style->wrap && passage->may_break_after[i]))
            continue;
        int end = i + (passage->characters[i] != '\n');
        while (end > first && character_is_space(passage->characters[end - 1]))
            end--;
        layout->words[layout->word_count++] = (struct wrap_word){
            first, end - first, .ends_paragraph = ends_paragraph, .ends_line = ends_paragraph};
        first = i + 1;
    }
}

static bool measure(const struct layout *layout, int first, int end, double *width,
                    struct error *err) {
    struct drawing scratch = {0};
    bool ok = text_line_write((struct text_line){first, end - first}, &layout->passage,
                              layout->style->weight, &scratch, width, err);
    drawing_release(&scratch);
    return ok;
}

static bool wrap(struct layout *layout, struct error *err) {
    for (struct wrap_word *word = layout->words; word < layout->words + layout->word_count;
         word++) {
        int end = word->first + word->count;
        if (!measure(layout, word->first, end, &word->width, err) ||
            (!word->ends_paragraph && !measure(layout, end, word[1].first, &word->space, err)))
            return false;
    }
    wrap_words(layout->words, layout->word_count, layout->style, layout->leading);
    return true;
}

/* A line's place among the others. */
struct placed_line {
    struct span points;
    double width;
    bool right_to_left;
};

/* How far to move a line, in a block from 0 to `widest`. The edge that lines start from is kept by
 * their advance, so that an indent holds; the others by their ink. */
static double shift_of(struct placed_line line, struct box ink, enum text_align align,
                       double widest) {
    if (align == ALIGN_UNSET)
        align = line.right_to_left ? ALIGN_RIGHT : ALIGN_LEFT;
    if (align == ALIGN_CENTER)
        return widest / 2 - box_centre(ink).x;
    if (align == ALIGN_RIGHT)
        return widest - (line.right_to_left ? line.width : ink.right);
    return line.right_to_left ? -ink.left : 0;
}

static void align_lines(const struct placed_line *lines, int count, enum text_align align,
                        const struct path *path) {
    double widest = 0;
    for (int i = 0; i < count; i++)
        widest = fmax(widest, lines[i].width);
    for (int i = 0; i < count; i++) {
        struct points points = path_slice(path, lines[i].points);
        struct point shift = {shift_of(lines[i], points_bounds(points), align, widest), 0};
        points_transform(points, affine_place(1, shift));
    }
}

static bool write_lines(const struct layout *layout, struct drawing *drawing, struct error *err) {
    struct placed_line lines[TEXT_MAX_CHARACTERS];
    int count = 0;
    for (int start = 0, i = 0; i < layout->word_count; i++) {
        const struct wrap_word *last = &layout->words[i];
        if (!last->ends_line)
            continue;
        int first = layout->words[start].first;
        struct text_line line = {first, last->first + last->count - first, count,
                                 count * layout->leading, last->ends_paragraph};
        size_t first_point = drawing->path.count;
        double width = 0;
        if (!text_line_write(line, &layout->passage, layout->style->weight, drawing, &width, err))
            return false;
        lines[count++] = (struct placed_line){path_since(&drawing->path, first_point), width,
                                              layout->passage.right_to_left[first]};
        start = i + 1;
    }
    align_lines(lines, count, layout->style->align, &drawing->path);
    return true;
}

static bool lay_out(struct layout *layout, struct drawing *drawing, struct error *err) {
    layout->leading = find_leading(layout);
    find_words(layout);
    return (!layout->style->wrap || layout->word_count < 2 || wrap(layout, err)) &&
           write_lines(layout, drawing, err);
}

bool text_write(const char *text, const struct text_style *style, struct drawing *drawing,
                struct error *err) {
    static const double sides[] = {[ALIGN_LEFT] = -1, [ALIGN_RIGHT] = 1, [ALIGN_UNSET] = 0};
    drawing->scale = style->size / TEXT_EM;
    drawing->side = sides[style->align];
    struct layout *layout = calloc(1, sizeof *layout);
    if (!layout)
        return fail_memory(err);
    layout->style = style;
    bool ok = passage_read(&layout->passage, text, style, err) && lay_out(layout, drawing, err);
    free(layout);
    return ok && (drawing->path.count ||
                  fail(err, ERR_NOTHING_TO_DRAW,
                       "there is nothing to draw: the text is blank; give a name or some words"));
}
