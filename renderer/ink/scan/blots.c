#include "renderer/ink/scan/blots.h"

#include "renderer/base/buffer.h"
#include "renderer/ink/scan/histogram.h"
#include "renderer/ink/spread.h"

#include <stdlib.h>

struct blot {
    struct span texels; /* in the list */
    struct box box;
    size_t rim; /* how many of its texels lie next to paper */
    int level;  /* the contrast of its ink */
    bool straight, at_edge;
};

struct finder {
    const struct mask *contrast;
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

static bool is_straight(const struct finder *finder, struct span texels) {
    enum { LEAST_SLENDERNESS = 14 };
    struct spread spread = {0};
    for (size_t i = 0; i < texels.count; i++) {
        div_t at = div(finder->list[texels.first + i], finder->contrast->area.width);
        spread_add(&spread, (struct point){at.rem, at.quot});
    }
    struct spread_axes axes = spread_axes(&spread);
    return axes.along > LEAST_SLENDERNESS * axes.across;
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
    blot.straight = is_straight(finder, blot.texels);
    struct box inside = {1, 1, contrast->area.width - 1, contrast->area.height - 1};
    blot.at_edge = !box_holds(inside, blot.box);
    return blot;
}

/* A scrap of ruling, or the edge of the page. */
static bool is_printed(const struct finder *finder, const struct blot *blot) {
    struct rect area = finder->contrast->area;
    bool is_long = box_diagonal(blot->box) > hypot(area.width, area.height) / 2;
    return blot->straight && (blot->level < finder->levels.ruling * 5 / 4 ||
                              (is_long && blot->at_edge && blot->level < 160));
}

/* What the large blots say about the writing. */
struct writing {
    struct box box;
    double pen_width;
    int level;
};

/* It may well be the paper's surroundings, or a crease in it. An I or an l is as straight, but of
 * the writing's own ink. */
static bool is_doubtful(const struct blot *blot, struct writing writing) {
    return blot->at_edge || (blot->straight && blot->level < 0.6 * writing.level);
}

/* Smaller blots say nothing about the writing. */
static size_t least_telling_rim(const struct blot *blots, size_t count) {
    enum { LEAST_RIM = 16 };
    size_t least = LEAST_RIM;
    for (size_t i = 0; i < count; i++)
        least = GREATER(least, blots[i].rim / 12);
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
    struct writing writing = {BOX_EMPTY, .level = histogram_quantile(&levels, 0, 0.5)};
    for (size_t i = 0; i < count; i++) {
        all_rim += blots[i].rim;
        sure_rim += is_doubtful(&blots[i], writing) ? 0 : blots[i].rim;
    }
    for (size_t i = 0; i < count; i++)
        if (blots[i].rim >= least && (sure_rim < all_rim / 2 || !is_doubtful(&blots[i], writing))) {
            writing.box = box_join(writing.box, blots[i].box);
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

static void paint_all(struct finder *finder) {
    const struct blot *blots = (const struct blot *)finder->blots.data;
    size_t count = finder->blots.size / sizeof *blots;
    for (size_t i = 0; i < finder->listed; i++)
        finder->coverage.values[finder->list[i]] = 0;
    struct writing writing = measure_writing(blots, count);
    int dotting = find_dotting(blots, count, writing);
    for (size_t i = 0; i < count && !box_is_empty(writing.box); i++)
        if (!is_dust(&blots[i], writing) && !is_stray_line(&blots[i], writing) &&
            !(blots[i].level < dotting && is_dot(&blots[i], writing)))
            paint(finder, &blots[i]);
}

bool blots_keep_ink(struct mask *contrast, struct blot_levels levels, struct error *err) {
    size_t size = rect_area(contrast->area);
    struct finder finder = {contrast, .levels = levels, .list = calloc(size, sizeof(int32_t))};
    bool ok =
        (finder.list || fail_memory(err)) && mask_create(&finder.coverage, contrast->area, err);
    for (size_t i = 0; ok && i < size; i++) {
        if (contrast->values[i] < levels.clear || finder.coverage.values[i])
            continue;
        struct blot blot = flood(&finder, i);
        ok = is_printed(&finder, &blot) || buffer_append(&finder.blots, &blot, sizeof blot) ||
             fail_memory(err);
    }
    if (ok)
        paint_all(&finder);
    mask_release(contrast);
    *contrast = finder.coverage;
    buffer_release(&finder.blots);
    free(finder.list);
    return ok;
}
