#include "renderer/image/decoders.h"
#include "renderer/image/orientation.h"

#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    struct decoding *decoding;
    bool ran_out; /* of bytes */
};

static void on_error(j_common_ptr jpeg) {
    struct reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX] = "it is cut off";
    if (!reader->ran_out)
        jpeg->err->format_message(jpeg, message);
    decoding_fail(reader->decoding, "JPEG", message);
    longjmp(reader->escape, 1);
}

/* Where pixels are lost, libjpeg only warns and paints grey. Its other warnings are harmless.
 * Some cameras leave out the mark at the end; once rows are coming, a lost one warns by itself. */
static void on_message(j_common_ptr jpeg, int level) {
    (void)level;
    struct reader *reader = jpeg->client_data;
    int code = jpeg->err->msg_code;
    reader->ran_out |= code == JWRN_JPEG_EOF;
    bool may_be_whole = reader->jpeg.output_scanline > 0 && !reader->jpeg.arith_code;
    if ((code == JWRN_JPEG_EOF && !may_be_whole) || code == JWRN_HIT_MARKER ||
        code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        on_error(jpeg);
}

/* Adobe's programs, and all that follow them, store the light that each ink leaves. */
static void convert_cmyk(struct image *image, bool stored_as_light) {
    uint8_t *end = (uint8_t *)image->pixels + image_size(image);
    unsigned flip = stored_as_light ? 0 : 255;
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static int find_orientation(jpeg_saved_marker_ptr marker) {
    for (; marker; marker = marker->next) {
        struct bytes content = {marker->data, marker->data_length};
        if (bytes_start_with(content, "Exif"))
            return orientation_read(content);
    }
    return 0;
}

static bool read_file(struct jpeg_decompress_struct *jpeg, struct decoding *decoding) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, decoding->file.data, decoding->file.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (!decoding_create_image(decoding, (int)jpeg->image_width, (int)jpeg->image_height, 8))
        return false;
    decoding->is_grey = jpeg->num_components == 1;
    decoding->orientation = find_orientation(jpeg->marker_list);
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image_pixel(decoding->image, 0, (int)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (jpeg->out_color_space == JCS_CMYK)
        convert_cmyk(decoding->image, jpeg->saw_Adobe_marker);
    return true;
}

static bool read_or_escape(struct reader *reader) {
    if (setjmp(reader->escape))
        return false;
    return read_file(&reader->jpeg, reader->decoding);
}

bool decode_jpeg(struct decoding *decoding) {
    struct reader reader = {.decoding = decoding};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    bool ok = read_or_escape(&reader);
    jpeg_destroy_decompress(&reader.jpeg);
    return ok;
}
