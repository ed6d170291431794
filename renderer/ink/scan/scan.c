#include "renderer/ink/scan/scan.h"

#include "renderer/ink/scan/blots.h"
#include "renderer/ink/scan/histogram.h"
#include "renderer/ink/scan/paper.h"
#include "renderer/ink/scan/ruling.h"
#include "renderer/ink/scan/shade.h"

#include <string.h>

/* In contrast, of 255: what smooth paper varies by, and the palest pencil. */
enum { LEAST_GRAIN = 12, PALEST_INK = 28 };

static bool find_contrast(const struct image *image, struct mask *contrast, int *grain,
                          struct error *err) {
    struct photo photo = {0};
    bool ok = photo_create(&photo, image, err) && mask_create(contrast, photo.of[ALPHA].area, err);
    if (ok && photo_is_ink_on_clear(&photo))
        memcpy(contrast->values, photo.of[ALPHA].values, rect_area(contrast->area));
    else if (ok)
        ok = paper_contrast(&photo, contrast, grain, err) && shade_erase(contrast, err);
    *grain = CLAMPED(*grain, LEAST_GRAIN, 100);
    photo_release(&photo);
    return ok;
}

bool scan_read(const struct image *image, bool right_to_left, struct drawing *drawing,
               struct error *err) {
    struct mask *mask = &drawing->scan;
    struct blot_levels levels = {0};
    int grain = 0;
    if (!find_contrast(image, mask, &grain, err) || !ruling_erase(mask, grain, &levels.ruling, err))
        return false;
    struct histogram histogram = histogram_of(mask);
    int palest = GREATER(2 * grain, PALEST_INK), ink = histogram_quantile(&histogram, palest, 0.95);
    levels.faintest = GREATER(grain, ink / 4);
    levels.clear = GREATER(palest, ink * 2 / 5);
    if (!blots_keep_ink(mask, levels, err))
        return false;
    drawing_add(drawing, (struct mark){MARK_SCAN, .right_to_left = right_to_left});
    return !box_is_empty(mask_bounds(mask)) ||
           fail(err, ERR_NOTHING_TO_DRAW,
                "there is nothing to draw: the picture shows no ink; send one where the writing "
                "stands out from the paper");
}
