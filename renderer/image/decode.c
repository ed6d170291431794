#include "renderer/image/decode.h"

#include "renderer/base/magic.h"
#include "renderer/image/decoders.h"
#include "renderer/image/orientation.h"

#include <inttypes.h>
#include <webp/decode.h>

#define JPEG_START "\xff\xd8\xff"

static const struct {
    struct magic magic;
    bool (*decode)(struct decoding *decoding);
} decoders[] = {
    {MAGIC(0, "\x89PNG"), decode_png}, {MAGIC(0, JPEG_START), decode_jpeg},
    {MAGIC(8, "WEBP"), decode_webp},   {MAGIC(0, "BM"), decode_bmp},
    {MAGIC(0, "II*\0"), decode_tiff},  {MAGIC(0, "MM\0*"), decode_tiff},
};

bool decoding_create_image(struct decoding *decoding, int width, int height, int depth) {
    if ((int64_t)width * height > decoding->max_pixels)
        return fail(decoding->err, ERR_LIMIT,
                    "the image is %d x %d pixels; this server allows %" PRId64
                    " in all, so scale it down",
                    width, height, decoding->max_pixels);
    return image_create(decoding->image, width, height, depth, decoding->err);
}

bool decoding_fail(struct decoding *decoding, const char *format, const char *reason) {
    return fail(decoding->err, ERR_BAD_FILE,
                "the %s file cannot be read (%s); save it again, and send all of it", format,
                reason);
}

bool decode_stored(struct decoding *decoding) {
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        if (magic_matches(decoders[i].magic, decoding->file))
            return decoders[i].decode(decoding);
    return magic_refuse(decoding->file, "PNG, JPEG, WebP, BMP or TIFF", decoding->err);
}

bool decode_image(struct bytes file, int64_t max_pixels, struct image *image, struct error *err) {
    *image = (struct image){0};
    struct decoding decoding = {.file = file, .max_pixels = max_pixels, .image = image, .err = err};
    if (decode_stored(&decoding) && orientation_apply(image, decoding.orientation, err))
        return true;
    image_release(image);
    return false;
}

bool decode_is_lossy(struct bytes file) {
    enum { WEBP_LOSSY = 1 };
    WebPBitstreamFeatures webp;
    return bytes_start_with(file, JPEG_START) ||
           (WebPGetFeatures(file.data, file.size, &webp) == VP8_STATUS_OK &&
            webp.format == WEBP_LOSSY);
}
