#include "renderer/ink/scan/sheet.h"

#include "renderer/ink/scan/cells.h"
#include "renderer/ink/scan/histogram.h"

#include <stdlib.h>
#include <string.h>

/* In cells: half the width of the lines that are painted over, and the blur of the sheet's edge. */
enum { PEN_REACH = 5, EDGE_REACH = 3 };

/* Paper is at least this share as bright as in the middle, with no channel further than TINT from
 * the others; and it changes by less than STEEPEST of itself over two cells. */
static const double DIMMEST = 0.36, TINT = 0.78, STEEPEST = 0.07;

/* The shares of the picture that a part of the sheet covers, and all of it, at least. */
static const double LEAST_PART = 0.06, LEAST_SHEET = 0.1;

struct ground {
    struct mask of[ALPHA]; /* the picture's cells, without their lines */
    int middle[ALPHA];
};

static void find_ground(struct ground *ground, const struct photo *photo, int c) {
    cells_average(&ground->of[c], &photo->of[c]);
    cells_dilate(&ground->of[c], PEN_REACH);
    cells_erode(&ground->of[c], PEN_REACH);
    struct histogram histogram = histogram_of_middle(&ground->of[c]);
    ground->middle[c] = histogram_quantile(&histogram, 0, 0.6);
}

static bool is_like_paper(const struct ground *ground, size_t i) {
    size_t row = (size_t)ground->of[RED].area.width;
    double least = INFINITY, most = 0, step = 0;
    for (int c = RED; c <= BLUE; c++) {
        const uint8_t *here = ground->of[c].values + i;
        double share = (*here + 16.0) / (ground->middle[c] + 16);
        least = LESSER(least, share);
        most = GREATER(most, share);
        step += (abs(here[1] - here[-1]) + abs(here[row] - *(here - row))) / (*here + 32.0) / ALPHA;
    }
    return most > DIMMEST && least > TINT * most && step < STEEPEST;
}

/* A sharp shadow or a fold may part the sheet, so every large stretch of paper counts. */
static bool mark_paper(const struct ground *ground, struct mask *sheet, struct error *err) {
    struct rect area = sheet->area;
    for (int y = area.y + 1; y < area.y + area.height - 1; y++)
        for (int x = area.x + 1; x < area.x + area.width - 1; x++) {
            size_t i = mask_index(sheet, x, y);
            sheet->values[i] = is_like_paper(ground, i) ? CELL_OPEN : CELL_WALL;
        }
    /* A thin bridge does not join the table to the sheet. */
    cells_erode(sheet, 1);
    if (!cells_flood_large(sheet, (int)(LEAST_PART * (double)rect_area(area)), err))
        return false;
    for (size_t i = 0; i < rect_area(area); i++)
        sheet->values[i] = sheet->values[i] == CELL_FLOODED ? 255 : 0;
    return true;
}

/* Turns the sheet into what lies around it. Blots inside the sheet are part of it. */
static bool surround(struct mask *cells, int reach, struct error *err) {
    cells_dilate(cells, reach);
    cells_erode(cells, reach);
    size_t width = (size_t)cells->area.width, size = rect_area(cells->area);
    for (size_t i = 0; i < size; i++) {
        bool at_border = i < width || i >= size - width || (i + 1) % width < 2;
        cells->values[i] = cells->values[i] ? CELL_WALL : at_border ? CELL_FLOODED : CELL_OPEN;
    }
    if (!cells_flood(cells, err))
        return false;
    for (size_t i = 0; i < size; i++)
        cells->values[i] = cells->values[i] == CELL_FLOODED ? 255 : 0;
    cells_dilate(cells, EDGE_REACH);
    return true;
}

bool sheet_find(const struct photo *photo, int reach, struct mask *outside, struct error *err) {
    struct ground ground = {0};
    bool ok = true;
    for (int c = RED; ok && c <= BLUE; c++) {
        ok = mask_create(&ground.of[c], outside->area, err);
        if (ok)
            find_ground(&ground, photo, c);
    }
    ok = ok && mark_paper(&ground, outside, err) && surround(outside, reach, err);
    for (int c = RED; c <= BLUE; c++)
        mask_release(&ground.of[c]);
    struct histogram found = histogram_of(outside);
    if ((double)found.counts[0] < LEAST_SHEET * (double)rect_area(outside->area))
        memset(outside->values, 0, rect_area(outside->area));
    return ok;
}
