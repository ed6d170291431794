#include "renderer/ink/svg/svg_order.h"

#include "renderer/ink/trace/reading.h"

#include <stdlib.h>

enum { FEWEST_LETTERS = 4, MOST_LETTERS = 2000 };

/* Gives how many marks there are, or 0 unless all are inked shapes. */
static int list_pieces(const struct drawing *drawing, bool right_to_left, struct piece *pieces) {
    int count = 0;
    for (size_t m = 0; m < drawing_count(drawing); m++) {
        const struct mark *mark = drawing_mark(drawing, m);
        if (!mark->points.count)
            continue;
        if (mark->kind != MARK_SHAPE || mark->erases)
            return 0;
        struct box box = drawing_mark_bounds(drawing, mark);
        if (right_to_left)
            box = (struct box){-box.right, box.top, -box.left, box.bottom};
        double around = points_length(path_slice(&drawing->path, mark->points));
        if (!isnormal(around) || !isnormal(box_area(box)))
            return 0;
        pieces[count++] = (struct piece){box, around / 2, (int)m};
    }
    return count;
}

/* A hand goes back for dots and crossbars, but seldom for a whole letter. */
static bool steps_back(struct box from, struct box to) {
    return to.right < box_centre(from).x && box_height(to) > 0.4 * box_height(from) &&
           to.top < from.bottom;
}

/* A Chinese character is squarer than a line, and its strokes are stored in their true order. */
static bool is_jumbled_line(const struct piece *pieces, int count) {
    struct box all = BOX_EMPTY;
    int back = 0;
    for (int i = 0; i < count; i++) {
        all = box_join(all, pieces[i].box);
        back += i && steps_back(pieces[i - 1].box, pieces[i].box);
    }
    return count >= FEWEST_LETTERS && box_width(all) > 1.5 * box_height(all) && back > count / 4;
}

static bool rearrange(struct drawing *drawing, const struct piece *pieces, int count,
                      struct error *err) {
    struct buffer marks = {0};
    for (int i = 0; i < count; i++)
        buffer_append(&marks, drawing_mark(drawing, (size_t)pieces[i].id), sizeof(struct mark));
    buffer_release(&drawing->marks);
    drawing->marks = marks;
    return !marks.failed || fail_memory(err);
}

bool svg_order_letters(struct drawing *drawing, bool right_to_left, struct warnings *warnings,
                       struct error *err) {
    if (drawing_count(drawing) > MOST_LETTERS)
        return true;
    struct piece *pieces = calloc(drawing_count(drawing), sizeof *pieces);
    if (!pieces)
        return fail_memory(err);
    int count = list_pieces(drawing, right_to_left, pieces);
    bool ok = true;
    if (is_jumbled_line(pieces, count)) {
        warnings_add(warnings,
                     "the SVG's filled letters are stored out of order, so they are "
                     "written in reading order; set direction or keep_order if that is wrong");
        ok = reading_order(pieces, count, err) && rearrange(drawing, pieces, count, err);
    }
    free(pieces);
    return ok;
}
