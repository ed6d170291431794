#include "renderer/output/dither.h"

#include "renderer/output/frame.h"

/* What a pixel is owed, in sixteenths. */
typedef int16_t owed[3];

/* No colour near enough can make up for more, and it would run on as a streak. */
enum { MOST_ERROR = 40 };

/* `here` and `below` are at the pixel's column; `way` is 1 or -1 along the row. */
static uint8_t choose(struct quantizer *quantizer, const uint8_t *pixel, owed *here, owed *below,
                      int way) {
    uint8_t wanted[4] = {[3] = 255};
    for (int i = 0; i < 3; i++)
        wanted[i] = (uint8_t)CLAMPED((pixel[i] * 16 + here[0][i] + 8) / 16, 0, 255);
    uint8_t index = quantizer_match(quantizer, pixel_load(wanted)).index;
    for (int i = 0; i < 3; i++) {
        int error =
            CLAMPED(wanted[i] - quantizer->palette.colors[index][i], -MOST_ERROR, MOST_ERROR);
        here[way][i] = (int16_t)(here[way][i] + 7 * error);
        below[-way][i] = (int16_t)(below[-way][i] + 3 * error);
        below[0][i] = (int16_t)(below[0][i] + 5 * error);
        below[way][i] = (int16_t)(below[way][i] + error);
    }
    return index;
}

bool dither_indices(struct quantizer *quantizer, const uint8_t *rgba, struct rect area,
                    uint8_t *indices, struct buffer *errors) {
    size_t stride = (size_t)area.width + 2;
    buffer_clear(errors);
    owed *rows = (owed *)buffer_reserve(errors, 2 * stride * sizeof(owed));
    if (!rows)
        return false;
    memset(rows, 0, stride * sizeof(owed));
    for (int y = 0; y < area.height; y++, rgba += (size_t)area.width * 4, indices += area.width) {
        owed *here = rows + y % 2 * stride, *below = rows + (y + 1) % 2 * stride;
        memset(below, 0, stride * sizeof(owed));
        /* Rows run each way in turn, or the specks would line up. */
        int way = y % 2 ? -1 : 1;
        for (int i = 0, x = y % 2 ? area.width - 1 : 0; i < area.width; i++, x += way) {
            const uint8_t *pixel = rgba + x * 4;
            if (pixel_load(pixel) &&
                pixel_load(pixel) != pixel_load(quantizer->palette.colors[indices[x]]))
                indices[x] = choose(quantizer, pixel, here + 1 + x, below + 1 + x, way);
        }
    }
    return true;
}
