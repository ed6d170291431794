/* Truevision's TGA: 8-bit greys or palette indices, or 24 or 32 bits of colour; plain or in runs.
 */
#include "renderer/image/decoders.h"

#include <string.h>

enum { HEADER_SIZE = 18, INDEXED = 1, TRUE_COLOR = 2, GREY = 3, IN_RUNS = 8, RUN_MARK = 0x80 };
enum { FROM_RIGHT = 0x10, FROM_TOP = 0x20 };

struct header {
    int id_size, kind, first_color, color_count, color_size, width, height, pixel_size, origin;
    bool has_runs;
};

static bool read_header(struct bytes *rest, struct header *header) {
    uint8_t b[HEADER_SIZE];
    if (!bytes_take(rest, b, sizeof b) || b[1] > 1)
        return false;
    *header = (struct header){.id_size = b[0],
                              .kind = b[2] & ~IN_RUNS,
                              .has_runs = b[2] & IN_RUNS,
                              .first_color = b[3] | b[4] << 8,
                              .color_count = b[1] ? b[5] | b[6] << 8 : 0,
                              .color_size = b[7] / 8,
                              .width = b[12] | b[13] << 8,
                              .height = b[14] | b[15] << 8,
                              .pixel_size = b[16] / 8,
                              .origin = b[17]};
    int color_bits = header->kind == INDEXED ? b[7] : b[16];
    return header->width && header->height && header->kind >= INDEXED && header->kind <= GREY &&
           (header->kind == TRUE_COLOR || b[16] == 8) &&
           (header->kind == GREY || color_bits == 24 || color_bits == 32);
}

bool decode_is_tga(struct bytes file) {
    return read_header(&file, &(struct header){0});
}

static bool take_pixel(struct bytes *rest, const struct header *header, struct bytes palette,
                       uint8_t pixel[4]) {
    struct bytes color;
    if (!bytes_split(rest, (size_t)header->pixel_size, &color))
        return false;
    if (header->kind == INDEXED) {
        int index = color.data[0] - header->first_color;
        if (index < 0 || index >= header->color_count)
            return false;
        color = (struct bytes){palette.data + index * header->color_size, header->color_size};
    }
    for (int c = 0; c < 3; c++)
        pixel[c] = color.data[header->kind == GREY ? 0 : 2 - c];
    pixel[3] = color.size == 4 ? color.data[3] : 255;
    return true;
}

static bool read_pixels(struct bytes rest, const struct header *header, struct image *image) {
    struct bytes id, palette;
    if (!bytes_split(&rest, (size_t)header->id_size, &id) ||
        !bytes_split(&rest, (size_t)header->color_count * header->color_size, &palette))
        return false;
    uint8_t mark = 0, pixel[4];
    int left = 0; /* of the run, which may go on in the next row */
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            bool starts = left == 0;
            if (starts && header->has_runs && !bytes_take(&rest, &mark, 1))
                return false;
            left = starts ? mark % RUN_MARK : left - 1;
            if ((starts || mark < RUN_MARK) && !take_pixel(&rest, header, palette, pixel))
                return false;
            memcpy(image_pixel(image, header->origin & FROM_RIGHT ? image->width - 1 - x : x,
                               header->origin & FROM_TOP ? y : image->height - 1 - y),
                   pixel, sizeof pixel);
        }
    return true;
}

bool decode_tga(struct decoding *decoding) {
    struct bytes rest = decoding->file;
    struct header header;
    if (!read_header(&rest, &header))
        return decoding_fail(decoding, "TGA", "its header is damaged");
    return decoding_create_image(decoding, header.width, header.height, 8) &&
           (read_pixels(rest, &header, decoding->image) ||
            decoding_fail(decoding, "TGA", "it is cut off or damaged"));
}
