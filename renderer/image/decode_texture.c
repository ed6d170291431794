#include "renderer/image/decode_texture.h"

#include "renderer/image/rasterize_svg.h"

bool decode_texture(struct decoding *decoding, double svg_scale) {
    struct bytes file = decoding->file;
    if (rasterize_svg_is_svg(file))
        return rasterize_svg(file, svg_scale, decoding->max_pixels, decoding->image, decoding->err);
    *decoding->image = (struct image){0};
    bool ok = bytes_start_with(file, "#?")      ? decode_hdr(decoding)
              : bytes_start_with(file, "v/1\1") ? decode_exr(decoding)
              : decode_is_tga(file)             ? decode_tga(decoding)
                                                : decode_stored(decoding);
    if (!ok)
        image_release(decoding->image);
    return ok;
}
