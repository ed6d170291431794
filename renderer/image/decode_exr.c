/* OpenEXR, through tinyexr: the channels R, G, B and A, or Y as grey. */
#include "renderer/base/memory.h"
#include "renderer/image/decoders.h"
#include "renderer/image/half.h"

#include <stdio.h>
#include <string.h>
#include <tinyexr.h>

static bool refuse(struct decoding *decoding, const char *reason) {
    char line[128] = "it is cut off or damaged";
    if (reason)
        snprintf(line, sizeof line, "%.*s", (int)strcspn(reason, "\n"), reason);
    decoding_fail(decoding, "OpenEXR", line);
    FreeEXRErrorMessage(reason);
    return false;
}

/* The library allocates as the header says, so the limits come first. */
static bool create_image(struct decoding *decoding, const EXRHeader *header) {
    const EXRBox2i *box = &header->data_window;
    int64_t width = (int64_t)box->max_x - box->min_x + 1;
    int64_t height = (int64_t)box->max_y - box->min_y + 1;
    if (LESSER(width, height) < 1 || GREATER(width, height) > INT32_MAX)
        return refuse(decoding, NULL);
    return decoding_create_image(decoding, (int)width, (int)height, IMAGE_HALF) &&
           memory_claim((size_t)(width * height * header->num_channels) * sizeof(float),
                        decoding->err);
}

/* The index of a channel of light, or -1. */
static int find_channel(const EXRHeader *header, const char *name) {
    for (int i = 0; i < header->num_channels; i++)
        if (header->pixel_types[i] != TINYEXR_PIXELTYPE_UINT &&
            (strcmp(header->channels[i].name, name) == 0 ||
             (name[0] != 'A' && strcmp(header->channels[i].name, "Y") == 0)))
            return i;
    return -1;
}

/* `planes` are the channels of the whole image or of a tile, in rows of `place.width`. */
static void copy_planes(const EXRHeader *header, uint8_t *const *planes, struct rect place,
                        struct image *image) {
    static const char *const names[] = {"R", "G", "B", "A"};
    int width = LESSER(place.width, image->width - place.x);
    int height = LESSER(place.height, image->height - place.y);
    for (int c = 0; c < 4; c++) {
        int channel = find_channel(header, names[c]);
        const void *plane = channel < 0 ? NULL : planes[channel];
        bool is_half = plane && header->pixel_types[channel] == TINYEXR_PIXELTYPE_HALF;
        for (int y = 0; y < height; y++) {
            uint16_t *out = (uint16_t *)image_pixel(image, place.x, place.y + y) + c;
            for (size_t at = (size_t)y * place.width, end = at + width; at < end; at++, out += 4)
                *out = half_from_float(!plane    ? (float)(c == 3)
                                       : is_half ? half_to_float(((const uint16_t *)plane)[at])
                                                 : ((const float *)plane)[at]);
        }
    }
}

static bool copy_tiles(const EXRHeader *header, const EXRImage *read, struct image *image) {
    for (const EXRTile *tile = read->tiles; tile < read->tiles + read->num_tiles; tile++) {
        int64_t x = (int64_t)tile->offset_x * header->tile_size_x;
        int64_t y = (int64_t)tile->offset_y * header->tile_size_y;
        if (x < 0 || x >= image->width || y < 0 || y >= image->height)
            return false;
        copy_planes(header, tile->images,
                    (struct rect){(int)x, (int)y, header->tile_size_x, header->tile_size_y}, image);
    }
    return true;
}

static bool read_pixels(struct decoding *decoding, const EXRHeader *header) {
    struct image *image = decoding->image;
    if (find_channel(header, "R") < 0)
        return decoding_fail(decoding, "OpenEXR", "it has no channel named R or Y");
    EXRImage read;
    InitEXRImage(&read);
    const char *reason = NULL;
    if (LoadEXRImageFromMemory(&read, header, decoding->file.data, decoding->file.size, &reason) !=
        TINYEXR_SUCCESS)
        return refuse(decoding, reason);
    if (!header->tiled)
        copy_planes(header, read.images, (struct rect){0, 0, image->width, image->height}, image);
    bool ok = !header->tiled || copy_tiles(header, &read, image);
    FreeEXRImage(&read);
    return ok || refuse(decoding, NULL);
}

bool decode_exr(struct decoding *decoding) {
    struct bytes file = decoding->file;
    EXRVersion version;
    EXRHeader header;
    const char *reason = NULL;
    InitEXRHeader(&header);
    bool ok = ParseEXRVersionFromMemory(&version, file.data, file.size) == TINYEXR_SUCCESS &&
              ParseEXRHeaderFromMemory(&header, &version, file.data, file.size, &reason) ==
                  TINYEXR_SUCCESS;
    ok = ok ? create_image(decoding, &header) && read_pixels(decoding, &header)
            : refuse(decoding, reason);
    FreeEXRHeader(&header);
    return ok;
}
