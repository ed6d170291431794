/* Image files, still and animated. SVG and OpenEXR are their libraries' to fuzz; tinyexr leaks when
 * it gives up on a file's pixels. */
#include "renderer/image/decode_texture.h"
#include "renderer/image/frames.h"
#include "renderer/image/rasterize_svg.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes file = {data, size};
    struct limits limits = limits_defaults();
    limits.image_pixels = 1 << 14;
    struct texture texture = {0};
    struct error err = {0};
    struct decoding decoding = {file, limits.image_pixels, &texture.image, .err = &err};
    bool ok = frames_detect(file)
                  ? frames_decode(file, &limits, &texture, &(struct warnings){0}, &err)
                  : rasterize_svg_is_svg(file) || bytes_start_with(file, "v/1") ||
                        decode_texture(&decoding, 1);
    expect_reason(ok, &err);
    texture_release(&texture);
    return 0;
}
