#include "renderer/ink/scan/blots.h"

#include "renderer/base/buffer.h"
#include "renderer/ink/scan/cells.h"
#include "renderer/ink/scan/histogram.h"
#include "renderer/ink/scan/print.h"
#include "renderer/ink/spread.h"

#include <stdlib.h>
#include <string.h>

/* Length over width. */
enum { SLENDER = 5, STRAIGHT = 14 };

/* At each side, as a share of the picture. */
static const double MARGIN = 0.13;

struct blot {
    struct span texels; /* in the list */
    struct box box;
    size_t rim; /* how many of its texels lie next to paper */
    int level;  /* the contrast of its ink */
    bool slender, straight;
    bool at_edge, at_table; /* the edge is that of the picture or of the sheet */
    bool in_margin;
    bool dropped;
};

struct finder {
    const struct mask *contrast, *table;
    struct mask coverage; /* until the blots are painted, 1 for the texels already listed */
    struct blot_levels levels;
    int32_t *list;
    size_t listed;
    struct buffer blots;
};

/* The texel and its neighbours. */
static struct rect around(const struct mask *mask, int index) {
    div_t at = div(index, mask->area.width);
    return box_texels((struct box){at.rem - 1, at.quot - 1, at.rem + 2, at.quot + 2}, mask->area);
}

static void list_texel(struct finder *finder, size_t index) {
    if (finder->coverage.values[index] || finder->contrast->values[index] < finder->levels.faintest)
        return;
    finder->coverage.values[index] = 1;
    finder->list[finder->listed++] = (int32_t)index;
}

/* How many times longer than wide it is. */
static double slenderness(const struct finder *finder, struct span texels) {
    struct spread spread = {0};
    for (size_t i = 0; i < texels.count; i++) {
        div_t at = div(finder->list[texels.first + i], finder->contrast->area.width);
        spread_add(&spread, (struct point){at.rem, at.quot});
    }
    struct spread_axes axes = spread_axes(&spread);
    return axes.along / fmax(axes.across, 0.01);
}

static bool touches_table(const struct finder *finder, struct span texels) {
    const struct mask *table = finder->table;
    int side = cells_side(finder->contrast->area), row = table->area.width;
    for (size_t i = 0; i < texels.count && table->values; i++) {
        div_t at = div(finder->list[texels.first + i], finder->contrast->area.width);
        const uint8_t *cell = table->values + mask_index(table, at.rem / side, at.quot / side);
        if (cell[-1] || cell[1] || cell[-row] || cell[row])
            return true;
    }
    return false;
}

static struct blot flood(struct finder *finder, size_t seed) {
    const struct mask *contrast = finder->contrast;
    struct blot blot = {.texels.first = finder->listed, .box = BOX_EMPTY};
    struct histogram levels = {0};
    list_texel(finder, seed);
    for (size_t i = blot.texels.first; i < finder->listed; i++) {
        struct rect near = around(contrast, finder->list[i]);
        bool on_rim = false;
        for (int y = near.y; y < near.y + near.height; y++)
            for (int x = near.x; x < near.x + near.width; x++) {
                list_texel(finder, mask_index(contrast, x, y));
                on_rim |= !finder->coverage.values[mask_index(contrast, x, y)];
            }
        blot.rim += on_rim;
        blot.box = box_join(
            blot.box, (struct box){near.x, near.y, near.x + near.width, near.y + near.height});
        levels.counts[contrast->values[finder->list[i]]]++;
    }
    blot.texels.count = finder->listed - blot.texels.first;
    blot.level = histogram_quantile(&levels, 0, 0.8);
    double ratio = slenderness(finder, blot.texels);
    blot.slender = ratio > SLENDER;
    blot.straight = ratio > STRAIGHT;
    struct box inside = {1, 1, contrast->area.width - 1, contrast->area.height - 1};
    double across = box_centre(blot.box).x / contrast->area.width;
    blot.in_margin = across < MARGIN || across > 1 - MARGIN;
    blot.at_table = touches_table(finder, blot.texels);
    blot.at_edge = blot.at_table || !box_holds(inside, blot.box);
    return blot;
}

/* A scrap of ruling, or the edge of the page. */
static bool is_printed_line(const struct finder *finder, const struct blot *blot) {
    struct rect area = finder->contrast->area;
    bool is_long = box_diagonal(blot->box) > hypot(area.width, area.height) / 2;
    return blot->straight && (blot->level < finder->levels.ruling * 5 / 4 ||
                              (is_long && blot->at_edge && blot->level < 160));
}

/* What the large blots say about the writing. */
struct writing {
    struct box box;
    struct box letters; /* around those that are surely not the paper's; may be empty */
    double pen_width;
    int level;
};

/* It may well be the paper's surroundings, or a crease in it. An I or an l is as straight, but of
 * the writing's own ink. */
static bool is_doubtful(const struct blot *blot, struct writing writing) {
    return blot->at_edge || (blot->straight && blot->level < 0.6 * writing.level);
}

static double line_width(const struct blot *blot) {
    return 2.0 * (double)blot->texels.count / (double)GREATER(blot->rim, 1);
}

/* A dot or a disc, rather than a line. */
static bool is_solid(const struct blot *blot) {
    return box_diagonal(blot->box) <= 4 * line_width(blot) + 2;
}

/* Of the blots that are lines rather than dots, and have at least this much. */
static size_t rim_of_lines(const struct blot *blots, size_t count, size_t least) {
    size_t rim = 0;
    for (const struct blot *blot = blots; blot < blots + count; blot++)
        if (blot->rim >= least && !is_solid(blot))
            rim += blot->rim;
    return rim;
}

/* Smaller blots say nothing about the writing, unless they are most of it. */
static size_t least_telling_rim(const struct blot *blots, size_t count) {
    enum { LEAST_RIM = 16 };
    size_t least = LEAST_RIM, half = rim_of_lines(blots, count, 0) / 2;
    for (size_t i = 0; i < count; i++)
        least = GREATER(least, blots[i].rim / 12);
    while (least > LEAST_RIM && rim_of_lines(blots, count, least) < half)
        least = GREATER(least / 2, LEAST_RIM);
    return least;
}

/* Doubtful blots count only if they are most of what there is. Nothing but specks gives an empty
 * box. */
static struct writing measure_writing(const struct blot *blots, size_t count) {
    size_t least = least_telling_rim(blots, count), sure_rim = 0, all_rim = 0, texels = 0, rim = 0;
    struct histogram levels = {0};
    for (size_t i = 0; i < count; i++)
        if (blots[i].rim >= least && !blots[i].straight)
            levels.counts[blots[i].level] += blots[i].rim;
    struct writing writing = {BOX_EMPTY, BOX_EMPTY, .level = histogram_quantile(&levels, 0, 0.5)};
    for (size_t i = 0; i < count; i++) {
        all_rim += blots[i].rim;
        sure_rim += is_doubtful(&blots[i], writing) ? 0 : blots[i].rim;
    }
    for (size_t i = 0; i < count; i++)
        if (blots[i].rim >= least && (sure_rim < all_rim / 2 || !is_doubtful(&blots[i], writing))) {
            writing.box = box_join(writing.box, blots[i].box);
            if (!blots[i].slender && !blots[i].at_edge && !is_solid(&blots[i]))
                writing.letters = box_join(writing.letters, blots[i].box);
            texels += blots[i].texels.count;
            rim += blots[i].rim;
        }
    writing.pen_width = 2.0 * (double)texels / (double)GREATER(rim, 1);
    return writing;
}

/* A crease, or a pen that lies on the page. */
static bool is_stray_line(const struct blot *blot, struct writing writing) {
    double letter_size = fmin(box_width(writing.box), box_height(writing.box));
    return blot->straight && is_doubtful(blot, writing) &&
           box_gap(blot->box, writing.box) > 0.75 * letter_size;
}

static bool is_beside(const struct blot *blot, struct writing writing) {
    return !box_is_empty(writing.letters) &&
           box_gap(box_at(box_centre(blot->box)), writing.letters) > 0;
}

/* The binding, or what lies on the table. It comes in from the edge, and is unlike
 * the writing, or beside it. */
static bool is_surroundings(const struct blot *blot, struct writing writing) {
    double width = line_width(blot);
    bool is_unlike = width > 2 * writing.pen_width || blot->level < 0.6 * writing.level;
    bool is_frame = blot->slender && width > 2 * writing.pen_width;
    return is_beside(blot, writing) &&
           (blot->at_table || (blot->in_margin && is_frame) || (blot->at_edge && is_unlike));
}

/* Ruling that was not followed to its end: it bends and darkens toward the binding, and runs at
 * another slope on the facing page. */
static bool is_bent_ruling(const struct blot *blot, struct writing writing, int ruling) {
    bool is_level = blot->slender && box_width(blot->box) > 2 * box_height(blot->box);
    bool is_pale = blot->level < LESSER(1.4 * ruling, 0.75 * writing.level);
    return ruling && blot->in_margin && (is_pale || (is_level && blot->at_edge));
}

/* Much finer than the pen; or small and far from the writing, above all at the picture's edge. */
static bool is_dust(const struct blot *blot, struct writing writing) {
    double size = box_diagonal(blot->box), gap = box_gap(blot->box, writing.box);
    if (gap > 0 && blot->at_edge && gap > 1.5 * size)
        return true;
    return (double)blot->texels.count < 0.25 * writing.pen_width * writing.pen_width ||
           gap > fmax(6 * size, 0.12 * box_diagonal(writing.box));
}

static bool is_dot(const struct blot *blot, struct writing writing) {
    return box_diagonal(blot->box) < 4 * writing.pen_width + 4;
}

/* The contrast that the dots of dotted paper stay under, or 0. They are many, lie all around the
 * writing, and are paler. */
static int find_dotting(const struct blot *blots, size_t count, struct writing writing) {
    enum { FEWEST_DOTS = 30 };
    struct histogram levels = {0};
    for (size_t i = 0; i < count; i++)
        levels.counts[blots[i].level] +=
            is_dot(&blots[i], writing) && box_gap(blots[i].box, writing.box) > 0;
    int level = histogram_quantile(&levels, 0, 0.9) * 5 / 4;
    return histogram_count(&levels, 0) >= FEWEST_DOTS && level < writing.level ? level : 0;
}

/* Its neighbours too, which hold the soft edge. */
static void paint(struct finder *finder, const struct blot *blot) {
    double none = 0.25 * blot->level, full = 0.75 * blot->level;
    for (size_t i = 0; i < blot->texels.count; i++) {
        struct rect near = around(finder->contrast, finder->list[blot->texels.first + i]);
        for (int y = near.y; y < near.y + near.height; y++)
            for (int x = near.x; x < near.x + near.width; x++) {
                size_t index = mask_index(finder->contrast, x, y);
                double share = (finder->contrast->values[index] - none) / (full - none);
                finder->coverage.values[index] = (uint8_t)(CLAMPED(share, 0, 1) * 255);
            }
    }
}

static void drop_marks(struct blot *blots, size_t count, struct writing writing, int ruling) {
    int dotting = find_dotting(blots, count, writing);
    for (struct blot *blot = blots; blot < blots + count; blot++)
        blot->dropped = box_is_empty(writing.box) || is_dust(blot, writing) ||
                        is_stray_line(blot, writing) || is_surroundings(blot, writing) ||
                        is_bent_ruling(blot, writing, ruling) ||
                        (blot->level < dotting && is_dot(blot, writing));
}

static bool is_speck(const struct blot *blot, struct writing writing) {
    return box_diagonal(blot->box) < 6 * writing.pen_width + 4 &&
           box_diagonal(blot->box) < box_diagonal(writing.box) / 30;
}

static bool has_ink(const struct mask *mask, struct box box) {
    struct rect texels = box_texels(box, mask->area);
    for (int y = texels.y; y < texels.y + texels.height; y++)
        if (memchr(mask->values + mask_index(mask, texels.x, y), 1, (size_t)texels.width))
            return true;
    return false;
}

/* A dot belongs to a letter. Specks with none near them are dust, and pale ones all the sooner. */
static bool drop_specks(const struct finder *finder, struct blot *blots, size_t count,
                        struct writing writing, struct error *err) {
    enum { PEN_WIDTHS_A_CELL = 3, DARK_REACH = 6, PALE_REACH = 3 };
    int side = (int)(PEN_WIDTHS_A_CELL * writing.pen_width) + 2;
    struct mask letters;
    if (!mask_create(&letters, rect_in_blocks(finder->contrast->area, side), err))
        return false;
    for (const struct blot *blot = blots; blot < blots + count; blot++)
        for (size_t i = blot->dropped || is_speck(blot, writing) ? 0 : blot->texels.count;
             i-- > 0;) {
            div_t at = div(finder->list[blot->texels.first + i], finder->contrast->area.width);
            letters.values[mask_index(&letters, at.rem / side, at.quot / side)] = 1;
        }
    for (struct blot *blot = blots; blot < blots + count; blot++) {
        struct box cell = box_at(point_scale(box_centre(blot->box), 1.0 / side));
        int reach = blot->level < 0.7 * writing.level ? PALE_REACH : DARK_REACH;
        blot->dropped |= is_speck(blot, writing) && !has_ink(&letters, box_grow(cell, reach));
    }
    mask_release(&letters);
    return true;
}

static bool paint_writing(struct finder *finder, bool *printed, struct error *err) {
    struct blot *blots = (struct blot *)finder->blots.data;
    size_t count = finder->blots.size / sizeof *blots, kept = 0;
    for (size_t i = 0; i < finder->listed; i++)
        finder->coverage.values[finder->list[i]] = 0;
    if (!count)
        return true;
    struct writing writing = measure_writing(blots, count);
    drop_marks(blots, count, writing, finder->levels.ruling);
    if (!drop_specks(finder, blots, count, writing, err))
        return false;
    struct box *boxes = calloc(count, sizeof *boxes);
    if (!boxes)
        return fail_memory(err);
    for (const struct blot *blot = blots; blot < blots + count; blot++)
        if (!blot->dropped) {
            paint(finder, blot);
            boxes[kept++] = blot->box;
        }
    *printed = print_is_among(boxes, kept);
    free(boxes);
    return true;
}

bool blots_keep_ink(struct mask *contrast, const struct mask *table, struct blot_levels levels,
                    bool *printed, struct error *err) {
    size_t size = rect_area(contrast->area);
    struct finder finder = {contrast, table, .levels = levels,
                            .list = calloc(size, sizeof(int32_t))};
    bool ok =
        (finder.list || fail_memory(err)) && mask_create(&finder.coverage, contrast->area, err);
    for (size_t i = 0; ok && i < size; i++) {
        if (contrast->values[i] < levels.clear || finder.coverage.values[i])
            continue;
        struct blot blot = flood(&finder, i);
        ok = is_printed_line(&finder, &blot) || buffer_append(&finder.blots, &blot, sizeof blot) ||
             fail_memory(err);
    }
    ok = ok && paint_writing(&finder, printed, err);
    mask_release(contrast);
    *contrast = finder.coverage;
    buffer_release(&finder.blots);
    free(finder.list);
    return ok;
}
