/* Ink is walled in by steep edges. So whatever can be reached from bare paper without crossing one
 * is shade, and the ink lies in the same shade as the nearest such place. */
#include "renderer/ink/scan/shade.h"

#include "renderer/ink/scan/cells.h"
#include "renderer/ink/scan/histogram.h"

#include <stdlib.h>
#include <string.h>

/* In contrast: what bare paper stays under, and the least step that may be the edge of ink. */
enum { BARE = 8, LEAST_EDGE = 16 };

/* A wall is this many times less steep than the ink's sharper edges, at most. It is thickened by
 * some cells, to close the ridge of a blurred line. */
enum { GENTLENESS = 5, WALL_REACH = 2 };

/* By how much each cell's neighbours differ. */
static bool find_steps(const struct mask *levels, struct mask *steps, struct error *err) {
    struct mask least = {0};
    if (!mask_create(&least, steps->area, err))
        return false;
    memcpy(steps->values, levels->values, rect_area(steps->area));
    memcpy(least.values, levels->values, rect_area(steps->area));
    cells_dilate(steps, 1);
    cells_erode(&least, 1);
    for (size_t i = 0; i < rect_area(steps->area); i++)
        steps->values[i] -= least.values[i];
    mask_release(&least);
    return true;
}

/* Turns steps into walls, and floods from bare paper. */
static bool flood_gentle(struct mask *steps, const struct mask *levels, struct error *err) {
    struct histogram histogram = histogram_of(steps);
    int wall = histogram_quantile(&histogram, LEAST_EDGE, 0.9) / GENTLENESS;
    cells_dilate(steps, WALL_REACH);
    for (size_t i = 0; i < rect_area(steps->area); i++)
        steps->values[i] = steps->values[i] > GREATER(wall, LEAST_EDGE / 2) ? CELL_WALL
                           : levels->values[i] < BARE                       ? CELL_FLOODED
                                                                            : CELL_OPEN;
    return cells_flood(steps, err);
}

static bool subtract(struct mask *contrast, const struct mask *levels, const struct mask *flood,
                     struct error *err) {
    int32_t *nearest = mask_nearest(flood, CELL_FLOODED, CELL_FLOODED);
    if (!nearest)
        return fail_memory(err);
    int side = cells_side(contrast->area);
    uint8_t *value = contrast->values;
    for (int y = 0; y < contrast->area.height; y++)
        for (int x = 0; x < contrast->area.width; x++, value++) {
            int32_t from = *value ? nearest[mask_index(flood, x / side, y / side)] : -1;
            int shade = from < 0 ? 0 : levels->values[from];
            if (shade >= BARE)
                *value = *value > shade ? (uint8_t)((*value - shade) * 255 / (255 - shade)) : 0;
        }
    free(nearest);
    return true;
}

bool shade_erase(struct mask *contrast, struct error *err) {
    struct rect area = rect_in_blocks(contrast->area, cells_side(contrast->area));
    struct mask levels = {0}, flood = {0};
    bool ok = mask_create(&levels, area, err) && mask_create(&flood, area, err);
    if (ok)
        cells_average(&levels, contrast);
    ok = ok && find_steps(&levels, &flood, err) && flood_gentle(&flood, &levels, err) &&
         subtract(contrast, &levels, &flood, err);
    mask_release(&levels);
    mask_release(&flood);
    return ok;
}
