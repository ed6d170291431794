#include "renderer/ink/trace/skeleton.h"

#include <stdlib.h>

enum { PAPER, INK, QUEUED };

/* Texels at the edge of the ink, which thinning may take next. */
struct frontier {
    int32_t *texels;
    size_t count;
};

unsigned skeleton_neighbours(const struct skeleton *skeleton, int index) {
    unsigned bits = 0;
    for (int k = 0; k < 8; k++)
        bits |= (unsigned)(skeleton->lines.values[index + skeleton->around[k]] != PAPER) << k;
    return bits;
}

static struct point centre_of(const struct mask *mask, int index) {
    div_t place = div(index, mask->area.width);
    return (struct point){mask->area.x + place.rem + 0.5, mask->area.y + place.quot + 0.5};
}

struct pen_point skeleton_point(const struct skeleton *skeleton, int index) {
    struct point at = centre_of(&skeleton->lines, index);
    double to_paper = point_distance(at, centre_of(&skeleton->lines, skeleton->paper[index]));
    return (struct pen_point){.at = at, .radius = (float)to_paper};
}

/* Faint ink counts too, or hairlines would break. */
static void find_ink(struct mask *lines, const struct mask *ink) {
    int darkest = 0;
    for (size_t i = 0; i < rect_area(ink->area); i++)
        darkest = GREATER(darkest, ink->values[i]);
    for (int y = ink->area.y; y < ink->area.y + ink->area.height; y++)
        for (int x = ink->area.x; x < ink->area.x + ink->area.width; x++)
            lines->values[mask_index(lines, x, y)] =
                ink->values[mask_index(ink, x, y)] > darkest / 3 ? INK : PAPER;
}

/* Neighbour bits, turned so that bit k holds the neighbour `steps` further clockwise. */
static unsigned turned(unsigned bits, int steps) {
    return (bits >> steps | bits << (8 - steps)) & 0xFF;
}

enum { SIDES = 0x55 }; /* the neighbours above, right, below and left */

/* Whether taking a texel away neither splits the ink around it nor opens a hole. */
static bool is_simple(unsigned bits) {
    return __builtin_popcount(~bits & (turned(bits, 1) | turned(bits, 2)) & SIDES) == 1;
}

/* Guo and Hall's rule, which peels two opposite sides by turns and leaves the ends of lines. */
static bool peels(unsigned bits, bool second_side) {
    int pairs = LESSER(__builtin_popcount((bits | turned(bits, 7)) & SIDES),
                       __builtin_popcount((bits | turned(bits, 1)) & SIDES));
    unsigned seen = turned(bits, second_side ? 4 : 0);
    bool sheltered = (seen & 0x04) && ((seen & 0x03) || !(seen & 0x08));
    return is_simple(bits) && pairs >= 2 && pairs <= 3 && !sheltered;
}

static void enqueue(struct skeleton *skeleton, struct frontier *frontier, int index) {
    if (skeleton->lines.values[index] != INK)
        return;
    skeleton->lines.values[index] = QUEUED;
    frontier->texels[frontier->count++] = index;
}

/* Takes one layer off one side. `taken` is scratch room. */
static void peel(struct skeleton *skeleton, struct frontier *frontier, int32_t *taken,
                 bool second_side) {
    size_t kept = 0, count = 0;
    for (size_t i = 0; i < frontier->count; i++) {
        int index = frontier->texels[i];
        unsigned bits = skeleton_neighbours(skeleton, index);
        if (peels(bits, second_side))
            taken[count++] = index;
        else if (peels(bits, !second_side))
            frontier->texels[kept++] = index;
        else /* it stays, unless a neighbour goes */
            skeleton->lines.values[index] = INK;
    }
    frontier->count = kept;
    for (size_t i = 0; i < count; i++)
        skeleton->lines.values[taken[i]] = PAPER;
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 8; k++)
            enqueue(skeleton, frontier, taken[i] + skeleton->around[k]);
}

static bool thin(struct skeleton *skeleton, struct error *err) {
    int size = (int)rect_area(skeleton->lines.area);
    uint8_t *values = skeleton->lines.values;
    struct frontier frontier = {calloc((size_t)size * 2, sizeof(int32_t))};
    if (!frontier.texels)
        return fail_memory(err);
    for (int i = 0; i < size; i++)
        if (values[i] && skeleton_neighbours(skeleton, i) != 0xFF)
            enqueue(skeleton, &frontier, i);
    for (bool second_side = false; frontier.count; second_side = !second_side)
        peel(skeleton, &frontier, frontier.texels + size, second_side);
    free(frontier.texels);
    /* The corners of steps go too, so that only a true fork has three neighbours. */
    for (int i = 0; i < size; i++) {
        unsigned bits = values[i] ? skeleton_neighbours(skeleton, i) : 0;
        if (__builtin_popcount(bits) >= 2 && is_simple(bits))
            values[i] = PAPER;
    }
    return true;
}

bool skeleton_create(struct skeleton *skeleton, const struct mask *ink, struct error *err) {
    struct rect area = {ink->area.x - 1, ink->area.y - 1, ink->area.width + 2,
                        ink->area.height + 2};
    int row = area.width;
    *skeleton =
        (struct skeleton){.around = {-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1}};
    if (!mask_create(&skeleton->lines, area, err))
        return false;
    find_ink(&skeleton->lines, ink);
    skeleton->paper = mask_nearest(&skeleton->lines, PAPER, PAPER);
    return (skeleton->paper || fail_memory(err)) && thin(skeleton, err);
}

void skeleton_release(struct skeleton *skeleton) {
    mask_release(&skeleton->lines);
    free(skeleton->paper);
    skeleton->paper = NULL;
}
