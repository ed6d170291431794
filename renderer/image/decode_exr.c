/* OpenEXR, through tinyexr. */
#include "renderer/base/memory.h"
#include "renderer/image/decoders.h"
#include "renderer/image/half.h"

#include <stdlib.h>
#include <tinyexr.h>

static bool refuse(struct decoding *decoding, const char *reason) {
    decoding_fail(decoding, "OpenEXR", reason ? reason : "it is cut off or damaged");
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
           memory_claim((size_t)(width * height * (header->num_channels + 4)) * sizeof(float),
                        decoding->err);
}

static bool read_header(struct decoding *decoding) {
    struct bytes file = decoding->file;
    EXRVersion version;
    EXRHeader header;
    const char *reason = NULL;
    InitEXRHeader(&header);
    bool ok = ParseEXRVersionFromMemory(&version, file.data, file.size) == TINYEXR_SUCCESS &&
              ParseEXRHeaderFromMemory(&header, &version, file.data, file.size, &reason) ==
                  TINYEXR_SUCCESS;
    ok = ok ? create_image(decoding, &header) : refuse(decoding, reason);
    decoding->is_grey = header.num_channels == 1;
    FreeEXRHeader(&header);
    return ok;
}

bool decode_exr(struct decoding *decoding) {
    if (!read_header(decoding))
        return false;
    float *values = NULL;
    int width = 0, height = 0;
    const char *reason = NULL;
    if (LoadEXRFromMemory(&values, &width, &height, decoding->file.data, decoding->file.size,
                          &reason) != TINYEXR_SUCCESS)
        return refuse(decoding, reason);
    uint16_t *halves = decoding->image->pixels;
    bool ok = width == decoding->image->width && height == decoding->image->height;
    /* A lone channel comes back as the alpha too. */
    for (size_t i = 0, count = image_size(decoding->image) / 2; ok && i < count; i++)
        halves[i] = decoding->is_grey && i % 4 == 3 ? HALF_ONE : half_from_float(values[i]);
    free(values);
    return ok || refuse(decoding, NULL);
}
