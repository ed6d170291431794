/* What decode.c and the decoder of each format share. */
#pragma once

#include "renderer/base/buffer.h"
#include "renderer/image/image.h"

struct decoding {
    struct bytes file;
    int64_t max_pixels;
    struct image *image; /* as stored */
    int orientation;     /* EXIF's number, or 0 where the file is silent */
    bool is_grey;        /* whether the file has one channel of colour */
    double gamma;        /* as a PNG states it, else 0; the pixels are not corrected for it */
    struct error *err;
};

/* As decode_image(), but not turned upright. The caller releases the image after a failure. */
bool decode_stored(struct decoding *decoding);

bool decode_png(struct decoding *decoding);
bool decode_jpeg(struct decoding *decoding);
bool decode_webp(struct decoding *decoding);
bool decode_bmp(struct decoding *decoding);
bool decode_tiff(struct decoding *decoding);
bool decode_hdr(struct decoding *decoding);
bool decode_exr(struct decoding *decoding);
bool decode_tga(struct decoding *decoding);

/* A TGA has no mark of its own: this says whether the file starts with a header that makes sense.
 */
bool decode_is_tga(struct bytes file);

/* Creates the image that a header announces, unless it is over the limit. */
bool decoding_create_image(struct decoding *decoding, int width, int height, int depth);

/* Sets the error for a file that its library gave up on, and gives false. */
bool decoding_fail(struct decoding *decoding, const char *format, const char *reason);
