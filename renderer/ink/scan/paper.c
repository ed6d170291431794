#include "renderer/ink/scan/paper.h"

#include "renderer/ink/scan/cells.h"
#include "renderer/ink/scan/histogram.h"
#include "renderer/ink/scan/sheet.h"

#include <stdlib.h>

/* Whatever is dark across a whole window of cells is taken for shadow, not ink. */
enum { WINDOWS_ALONG = 10, LEAST_REACH = 8 };

/* Paper that is darker than this holds little but noise. */
enum { DARKEST_LIGHT = 64 };

static const float WEIGHTS[ALPHA] = {0.3F, 0.45F, 0.25F};

/* The masks hold cells, and go on past the picture so that a strip along its edge is not thin. */
struct paper {
    int cell, reach; /* in texels, and in cells */
    struct rect inside;
    struct mask light[ALPHA];
    struct mask green;   /* as it is in the picture */
    struct mask outside; /* the sheet, as far as that can be found */
    struct mask table;
    int usual[ALPHA]; /* the light where the paper is best lit */
    int bias[ALPHA];  /* by how much `light` is above bare paper, since it follows the brightest */
    int noise;
};

/* A morphological closing paints over what is thin and dark, and keeps the edges of shadows. The
 * further cell of erosion keeps the lit side of such an edge from making a line of the other. */
static void find_light(struct paper *paper, const struct photo *photo) {
    for (int c = RED; c <= BLUE; c++) {
        cells_average(&paper->light[c], &photo->of[c]);
        for (size_t i = 0; i < rect_area(paper->outside.area); i++)
            paper->light[c].values[i] &= ~paper->outside.values[i];
        cells_dilate(&paper->light[c], paper->reach);
        cells_erode(&paper->light[c], paper->reach + 1);
    }
    cells_average(&paper->green, &photo->of[GREEN]);
}

/* From one texel of each well lit cell. Noise is judged on the side that ink never reaches. */
static void measure_channel(struct paper *paper, const struct mask *channel, int c, int bright) {
    enum { LEVEL = 128 };
    struct histogram light = {0}, below = {0};
    for (int y = 0; y < paper->inside.height; y++)
        for (int x = 0; x < paper->inside.width; x++) {
            size_t i = mask_index(&paper->table, x, y);
            if (paper->light[GREEN].values[i] < bright)
                continue;
            int darker = paper->light[c].values[i] -
                         channel->values[mask_index(channel, x * paper->cell, y * paper->cell)];
            light.counts[paper->light[c].values[i]]++;
            below.counts[CLAMPED(LEVEL + darker, 0, 255)]++;
        }
    paper->usual[c] = histogram_quantile(&light, 0, 0.5);
    int middle = histogram_quantile(&below, 0, 0.4);
    paper->bias[c] = GREATER(middle - LEVEL, 0);
    paper->noise = GREATER(paper->noise, middle - histogram_quantile(&below, 0, 0.1));
}

/* A cell's light as a share of the paper's, in its dimmest channel and in its brightest. */
struct shares {
    double least, most;
};

static struct shares shares_at(const struct paper *paper, size_t i) {
    struct shares shares = {INFINITY, 0};
    for (int c = RED; c <= BLUE; c++) {
        double share = (paper->light[c].values[i] + 16.0) / (paper->usual[c] + 16);
        shares = (struct shares){LESSER(shares.least, share), GREATER(shares.most, share)};
    }
    return shares;
}

/* Neither of these can be the paper in shadow. */
static bool is_too_dark(const struct paper *paper, size_t i) {
    return shares_at(paper, i).most < 0.35;
}

static bool is_other_hue(const struct paper *paper, size_t i) {
    struct shares shares = shares_at(paper, i);
    return shares.least < 0.7 && shares.least < 0.72 * shares.most;
}

static bool is_dim_and_marked(const struct paper *paper, size_t i) {
    int light = paper->light[GREEN].values[i];
    return light < 0.8 * paper->usual[GREEN] &&
           light - paper->green.values[i] > paper->bias[GREEN] + paper->noise + light / 12;
}

/* Whether cell i lies beyond the picture's edge. */
static bool is_margin(const struct paper *paper, size_t i) {
    div_t at = div((int)i, paper->table.area.width);
    int x = at.rem - paper->reach, y = at.quot - paper->reach;
    return x < 0 || y < 0 || x >= paper->inside.width || y >= paper->inside.height;
}

/* On a white desk, what has another hue is the paper: it holds the picture's middle, and less than
 * half of its edge. */
static bool is_colored_note(const struct paper *paper) {
    int balance = 0;
    for (size_t i = 0; i < rect_area(paper->table.area); i++)
        if (is_margin(paper, i))
            balance += is_other_hue(paper, i) ? 1 : -1;
    size_t middle = mask_index(&paper->table, paper->inside.width / 2, paper->inside.height / 2);
    return balance < 0 && is_other_hue(paper, middle);
}

/* The table is dim and grained all over, or of another hue. It reaches the picture's edge, unlike
 * close writing in a shadow. */
static bool find_table(struct paper *paper, struct error *err) {
    struct mask *table = &paper->table;
    size_t size = rect_area(table->area);
    for (size_t i = 0; i < size; i++)
        table->values[i] = is_dim_and_marked(paper, i) ? CELL_OPEN : CELL_WALL;
    cells_dilate(table, 3);
    cells_erode(table, 3 + paper->reach / 2);
    cells_dilate(table, paper->reach / 2);
    bool by_hue = !is_colored_note(paper);
    for (size_t i = 0; i < size; i++)
        if (table->values[i] || (by_hue && is_other_hue(paper, i)))
            table->values[i] = is_margin(paper, i) ? CELL_FLOODED : CELL_OPEN;
    if (!cells_flood(table, err))
        return false;
    for (size_t i = 0; i < size; i++)
        table->values[i] = table->values[i] == CELL_FLOODED || is_too_dark(paper, i);
    cells_dilate(table, 2 + paper->reach);
    cells_erode(table, paper->reach);
    return true;
}

/* From light taken to contrast. Deep shadow is not made up for in full, or its noise would pass for
 * ink. */
static float gain_in(const struct paper *paper, float light) {
    return 255 / fmaxf(light, fmaxf(DARKEST_LIGHT, 0.6F * (float)paper->usual[GREEN]));
}

/* How much of the light a texel's ink takes. A coloured pen may take it from one channel alone; but
 * that counts for less, since JPEG smears colour. */
static float light_taken(const float *light, const struct photo *photo, size_t i) {
    float mean = 0, most = 0;
    for (int c = RED; c <= BLUE; c++) {
        float taken = light[c] - (float)photo->of[c].values[i];
        mean += WEIGHTS[c] * taken;
        most = GREATER(most, taken);
    }
    return GREATER(mean, 0.7F * most);
}

static void compare_cell(const struct paper *paper, const struct photo *photo, int x, int y,
                         struct mask *contrast) {
    float light[ALPHA], mean = 0;
    for (int c = RED; c <= BLUE; c++) {
        light[c] =
            (float)(paper->light[c].values[mask_index(&paper->table, x, y)] - paper->bias[c]);
        mean += WEIGHTS[c] * light[c];
    }
    float gain = gain_in(paper, mean);
    int cell = paper->cell;
    for (int v = y * cell; v < LESSER((y + 1) * cell, contrast->area.height); v++)
        for (int u = x * cell; u < LESSER((x + 1) * cell, contrast->area.width); u++) {
            size_t i = mask_index(contrast, u, v);
            float share = light_taken(light, photo, i) * gain;
            contrast->values[i] = (uint8_t)LESSER(share, 255);
        }
}

static bool study(struct paper *paper, const struct photo *photo, struct error *err) {
    if (!sheet_find(photo, paper->reach, &paper->outside, err))
        return false;
    find_light(paper, photo);
    struct histogram all = histogram_of(&paper->light[GREEN]);
    for (int c = RED; c <= BLUE; c++)
        measure_channel(paper, &photo->of[c], c, histogram_quantile(&all, 1, 0.9) * 9 / 10);
    return find_table(paper, err);
}

/* Returns the grain, which stands out most where the paper is dimmest. */
static int compare(const struct paper *paper, const struct photo *photo, struct mask *contrast) {
    struct histogram on_paper = {0};
    for (int y = 0; y < paper->inside.height; y++)
        for (int x = 0; x < paper->inside.width; x++) {
            size_t i = mask_index(&paper->table, x, y);
            if (paper->table.values[i])
                continue;
            compare_cell(paper, photo, x, y, contrast);
            on_paper.counts[paper->light[GREEN].values[i]]++;
        }
    int dimmest = histogram_quantile(&on_paper, 0, 0.05);
    return (int)(2.5F * (float)paper->noise * gain_in(paper, (float)dimmest));
}

bool paper_contrast(const struct photo *photo, struct mask *contrast, int *grain,
                    struct mask *table, struct error *err) {
    int longer = GREATER(contrast->area.width, contrast->area.height);
    int cell = cells_side(contrast->area);
    int reach = GREATER(longer / cell / WINDOWS_ALONG / 2, LEAST_REACH);
    struct paper paper = {cell, reach, rect_in_blocks(contrast->area, cell)};
    struct rect padded = {-reach, -reach, paper.inside.width + 2 * reach,
                          paper.inside.height + 2 * reach};
    struct mask *masks[] = {&paper.light[RED], &paper.light[GREEN], &paper.light[BLUE],
                            &paper.green,      &paper.outside,      &paper.table};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(masks); i++)
        ok = mask_create(masks[i], padded, err);
    ok = ok && study(&paper, photo, err);
    if (ok)
        *grain = compare(&paper, photo, contrast);
    *table = paper.table;
    paper.table = (struct mask){0};
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        mask_release(masks[i]);
    return ok;
}
