/* Type has separate letters, whose tops and feet line up more exactly than a hand's do. */
#include "renderer/ink/scan/print.h"

enum { LEAST_HEIGHT = 7, LEAST_FELLOWS = 4, FEWEST_LETTERS = 10, MOST_COMPARED = 300 };
static const double LEAST_SHARE = 0.3, LETTERS_AWAY = 7;

static bool is_letter(struct box box) {
    return box_height(box) >= LEAST_HEIGHT && box_width(box) > box_height(box) / 2;
}

static bool are_fellows(struct box a, struct box b) {
    double slack = fmax(1, box_height(a) / 25);
    return is_letter(b) && fabs(a.top - b.top) <= slack && fabs(a.bottom - b.bottom) <= slack &&
           fabs(box_height(a) - box_height(b)) <= slack &&
           fabs(a.left - b.left) < LETTERS_AWAY * box_height(a);
}

bool print_is_among(const struct box *blots, size_t count) {
    size_t letters = 0, printed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_letter(blots[i]))
            continue;
        int fellows = 0;
        for (size_t k = i - LESSER(i, MOST_COMPARED / 2); k < LESSER(i + MOST_COMPARED / 2, count);
             k++)
            fellows += k != i && are_fellows(blots[i], blots[k]);
        letters++;
        printed += fellows >= LEAST_FELLOWS;
    }
    return printed >= FEWEST_LETTERS && (double)printed > LEAST_SHARE * (double)letters;
}
