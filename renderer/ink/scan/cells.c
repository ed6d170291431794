#include "renderer/ink/scan/cells.h"

#include <stdlib.h>

void cells_average(struct mask *cells, const struct mask *picture) {
    int side = cells_side(picture->area);
    struct rect area = cells->area, inside = rect_in_blocks(picture->area, side);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            int left = CLAMPED(x, 0, inside.width - 1) * side;
            int top = CLAMPED(y, 0, inside.height - 1) * side;
            int sum = 0, count = 0;
            for (int v = top; v < LESSER(top + side, picture->area.height); v++)
                for (int u = left; u < LESSER(left + side, picture->area.width); u++, count++)
                    sum += picture->values[mask_index(picture, u, v)];
            cells->values[mask_index(cells, x, y)] = (uint8_t)(sum / GREATER(count, 1));
        }
}

/* Gives each of `count` values, `stride` apart, the largest within `reach` of it. */
static void spread_line(uint8_t *values, int count, size_t stride, int reach) {
    uint8_t line[CELLS_MOST * 2] = {0};
    for (int i = 0; i < count; i++)
        line[i] = values[i * stride];
    for (int covered = 0; covered < reach;) { /* each pass may double what is covered */
        int step = CLAMPED(reach - covered, 1, covered + 1);
        for (int i = 0; i + step < count; i++)
            line[i] = GREATER(line[i], line[i + step]);
        for (int i = count - 1; i >= step; i--)
            line[i] = GREATER(line[i], line[i - step]);
        covered += step;
    }
    for (int i = 0; i < count; i++)
        values[i * stride] = line[i];
}

void cells_dilate(struct mask *cells, int reach) {
    size_t width = (size_t)cells->area.width;
    for (int y = 0; y < cells->area.height; y++)
        spread_line(cells->values + y * width, cells->area.width, 1, reach);
    for (size_t x = 0; x < width; x++)
        spread_line(cells->values + x, cells->area.height, width, reach);
}

void cells_erode(struct mask *cells, int reach) {
    mask_invert(cells);
    cells_dilate(cells, reach);
    mask_invert(cells);
}

/* Floods on from the first `count` cells of the list. Adds those that it reaches, and counts all.
 */
static int flood_from(struct mask *cells, int *list, int count) {
    int size = (int)rect_area(cells->area), width = cells->area.width;
    for (int done = 0; done < count; done++) {
        int i = list[done];
        int sides[] = {i - width, i + width, i - (i % width > 0), i + (i % width < width - 1)};
        for (const int *side = sides; side < sides + COUNT_OF(sides); side++)
            if (*side >= 0 && *side < size && cells->values[*side] == CELL_OPEN) {
                cells->values[*side] = CELL_FLOODED;
                list[count++] = *side;
            }
    }
    return count;
}

bool cells_flood(struct mask *cells, struct error *err) {
    int size = (int)rect_area(cells->area), count = 0;
    int *list = calloc((size_t)size, sizeof *list);
    if (!list)
        return fail_memory(err);
    for (int i = 0; i < size; i++)
        if (cells->values[i] == CELL_FLOODED)
            list[count++] = i;
    flood_from(cells, list, count);
    free(list);
    return true;
}

bool cells_flood_large(struct mask *cells, int least, struct error *err) {
    int size = (int)rect_area(cells->area);
    int *list = calloc((size_t)size, sizeof *list);
    if (!list)
        return fail_memory(err);
    for (int seed = 0; seed < size; seed++) {
        if (cells->values[seed] != CELL_OPEN)
            continue;
        cells->values[seed] = CELL_FLOODED;
        list[0] = seed;
        int count = flood_from(cells, list, 1);
        for (int i = 0; i < count && count < least; i++)
            cells->values[list[i]] = CELL_WALL;
    }
    free(list);
    return true;
}
