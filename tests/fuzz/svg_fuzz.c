#include "renderer/ink/svg/svg.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct drawing drawing = {0};
    struct warnings warnings = {0};
    struct error err = {0};
    struct bytes file = {data, size};
    struct image picture = {0};
    /* At full size, an instrumented build would spend nearly all its time on pixels. */
    struct svg_options options = {.image_pixels = 1 << 20, .raster_side = 48};
    expect_reason(svg_read(file, options, &drawing, &picture, &warnings, &err), &err);
    image_release(&picture);
    drawing_release(&drawing);
    return 0;
}
