#include "renderer/image/decoders.h"
#include "renderer/image/orientation.h"
#include "renderer/image/png_pixels.h"

#include <png.h>
#include <string.h>

static void on_error(png_structp png, const char *message) {
    decoding_fail(png_get_error_ptr(png), "PNG", message);
    png_longjmp(png, 1);
}

/* libpng warns only of what leaves the pixels as they are. */
static void on_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void read_bytes(png_structp png, uint8_t *out, size_t size) {
    if (!bytes_take(png_get_io_ptr(png), out, size))
        png_error(png, "it is cut off");
}

static void read_header(png_structp png, png_infop info) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips profiles and text, which would only take memory. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                (png_const_bytep) "eXIf\0gAMA\0sRGB", 3);
#ifdef PNG_IGNORE_ADLER32
    /* Each chunk's CRC already covers the same data. Not every build of libpng offers this. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
}

/* False for a file that png_pixels_read() does not take. */
static bool find_layout(png_structp png, png_infop info, struct png_layout *layout) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0, type = png_get_color_type(png, info);
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    if (png_get_bit_depth(png, info) != 8 ||
        png_get_interlace_type(png, info) != PNG_INTERLACE_NONE || !(type & PNG_COLOR_MASK_COLOR) ||
        (alpha_count && type != PNG_COLOR_TYPE_PALETTE))
        return false;
    layout->channels = png_get_channels(png, info);
    for (int i = 0; i < (int)COUNT_OF(layout->palette); i++) {
        png_color color = i < count ? colors[i] : (png_color){0};
        uint8_t alpha = i < alpha_count ? alphas[i] : UINT8_MAX;
        memcpy(layout->palette[i], (uint8_t[]){color.red, color.green, color.blue, alpha}, 4);
    }
    return true;
}

/* libpng has just read the length and the name of the first IDAT. */
static struct bytes chunks_left(png_structp png) {
    const struct bytes *rest = png_get_io_ptr(png);
    return (struct bytes){rest->data - 8, rest->size + 8};
}

static void read_pixels(png_structp png, png_infop info, struct image *image) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, image_pixel(image, 0, y), NULL);
}

static bool read_file(png_structp png, png_infop info, struct decoding *decoding) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_header(png, info);
    if (!decoding_create_image(decoding, (int)png_get_image_width(png, info),
                               (int)png_get_image_height(png, info),
                               png_get_bit_depth(png, info) == 16 ? 16 : 8))
        return false;
    decoding->is_grey = !(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR);
    if (!png_get_valid(png, info, PNG_INFO_sRGB))
        png_get_gAMA(png, info, &decoding->gamma);
    struct png_layout layout;
    if (!find_layout(png, info, &layout))
        read_pixels(png, info, decoding->image);
    else if (!png_pixels_read(decoding, &layout, chunks_left(png)))
        return false;
    png_uint_32 exif_size = 0;
    png_bytep exif = NULL;
    if (png_get_eXIf_1(png, info, &exif_size, &exif))
        decoding->orientation = orientation_read((struct bytes){exif, exif_size});
    return true;
}

bool decode_png(struct decoding *decoding) {
    struct bytes rest = decoding->file;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &rest, read_bytes);
    bool ok = info ? read_file(png, info, decoding) : fail_memory(decoding->err);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
