#include "renderer/ink/svg/svg.h"
#include "renderer/ink/svg/svg_order.h"
#include "renderer/ink/svg/svg_picture.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct drawing drawing = {0};
    struct warnings warnings = {0};
    struct error err = {0};
    struct bytes file = {data, size};
    struct buffer picture = {0};
    bool ok = svg_read(file, false, &drawing, &warnings, &err)
                  ? svg_order_letters(&drawing, false, &warnings, &err)
                  : err.code == ERR_NOTHING_TO_DRAW && svg_picture_find(file, &picture, &err);
    expect_reason(ok, &err);
    buffer_release(&picture);
    drawing_release(&drawing);
    return 0;
}
