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
                          struct mask *table, struct error *err) {
    struct photo photo = {0};
    bool ok = photo_create(&photo, image, err) && mask_create(contrast, photo.of[ALPHA].area, err);
    if (ok && photo_is_ink_on_clear(&photo))
        memcpy(contrast->values, photo.of[ALPHA].values, rect_area(contrast->area));
    else if (ok)
        ok = paper_contrast(&photo, contrast, grain, table, err) && shade_erase(contrast, err);
    *grain = CLAMPED(*grain, LEAST_GRAIN, 100);
    photo_release(&photo);
    return ok;
}

static struct blot_levels find_levels(const struct mask *contrast, int grain, int ruling) {
    struct histogram histogram = histogram_of(contrast);
    int palest = GREATER(2 * grain, PALEST_INK), ink = histogram_quantile(&histogram, palest, 0.95);
    return (struct blot_levels){GREATER(grain, ink / 4), GREATER(palest, ink * 2 / 5), ruling};
}

bool scan_read(const struct image *image, bool right_to_left, struct drawing *drawing,
               struct warnings *warnings, struct error *err) {
    struct mask *mask = &drawing->scan, table = {0};
    int grain = 0, ruling = 0;
    bool printed = false;
    bool ok = find_contrast(image, mask, &grain, &table, err) &&
              ruling_erase(mask, grain, &ruling, err) &&
              blots_keep_ink(mask, &table, find_levels(mask, grain, ruling), &printed, err);
    mask_release(&table);
    if (!ok)
        return false;
    if (printed)
        warnings_add(warnings, "the picture seems to have printed text, which is written too; set "
                               "crop to the handwriting");
    drawing_add(drawing, (struct mark){MARK_SCAN, .right_to_left = right_to_left});
    return !box_is_empty(mask_bounds(mask)) ||
           fail(err, ERR_NOTHING_TO_DRAW,
                "there is nothing to draw: the picture shows no ink; send one where the writing "
                "stands out from the paper");
}
