/* GIF, through giflib: a record at a time, so that the limits hold before it allocates. */
#include "renderer/image/frame_readers.h"

#include <gif_lib.h>
#include <string.h>

struct reader {
    GifFileType *gif;
    struct frames *frames;
    GraphicsControlBlock control; /* for the next image */
};

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *out, int size) {
    return bytes_take(gif->UserData, out, (size_t)size) ? size : 0;
}

static bool refuse(struct frames *frames) {
    return decoding_fail(&frames->decoding, "GIF", "it is cut off or damaged");
}

/* Each block starts with its size. */
static bool read_extension(struct reader *reader) {
    int code = 0;
    GifByteType *block = NULL;
    bool ok = DGifGetExtension(reader->gif, &code, &block);
    if (ok && block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &reader->control);
    bool is_loop = ok && block && block[0] == 11 && memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (ok && block) {
        ok = DGifGetExtensionNext(reader->gif, &block);
        if (ok && is_loop && block && block[0] == 3) {
            int repeats = block[2] | block[3] << 8;
            reader->frames->first->plays = repeats ? repeats + 1 : 0;
        }
    }
    return ok || refuse(reader->frames);
}

/* The indices are read into the start of the row, and widened from its end. */
static bool read_row(const struct reader *reader, const ColorMapObject *map, uint8_t *row) {
    int width = reader->gif->Image.Width;
    if (!DGifGetLine(reader->gif, row, width))
        return false;
    for (int x = width - 1; x >= 0; x--) {
        int index = row[x];
        GifColorType color = index < map->ColorCount ? map->Colors[index] : (GifColorType){0};
        uint8_t alpha = index == reader->control.TransparentColor ? 0 : 255;
        memcpy(row + 4 * x, (uint8_t[]){color.Red, color.Green, color.Blue, alpha}, 4);
    }
    return true;
}

static bool read_rows(const struct reader *reader, struct image *image) {
    static const struct { int first, step; } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *place = &reader->gif->Image;
    const ColorMapObject *map = place->ColorMap ? place->ColorMap : reader->gif->SColorMap;
    for (int pass = place->Interlace; pass < (place->Interlace ? 5 : 1); pass++)
        for (int y = passes[pass].first; y < image->height; y += passes[pass].step)
            if (!map || !read_row(reader, map, image_pixel(image, 0, y)))
                return refuse(reader->frames);
    return true;
}

static bool read_image(struct reader *reader) {
    const GifImageDesc *place = &reader->gif->Image;
    if (!DGifGetImageHeader(reader->gif) || place->Width < 1 || place->Height < 1)
        return refuse(reader->frames);
    int mode = reader->control.DisposalMode;
    struct frame_patch patch = {.x = place->Left,
                                .y = place->Top,
                                .blends = true,
                                .disposal = mode == DISPOSE_BACKGROUND ? DISPOSAL_CLEAR
                                            : mode == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE
                                                                       : DISPOSAL_KEEP,
                                .seconds = reader->control.DelayTime / 100.0};
    struct decoding decoding = reader->frames->decoding;
    decoding.image = &patch.image;
    bool ok = decoding_create_image(&decoding, place->Width, place->Height, 8) &&
              read_rows(reader, &patch.image) && frames_add(reader->frames, &patch);
    image_release(&patch.image);
    reader->control = no_control;
    return ok;
}

bool frames_read_gif(struct frames *frames) {
    struct bytes rest = frames->decoding.file;
    int fault = 0;
    struct reader reader = {DGifOpen(&rest, read_bytes, &fault), frames, no_control};
    if (!reader.gif)
        return refuse(frames);
    frames->first->plays = 1;
    bool ok = (reader.gif->SWidth > 0 && reader.gif->SHeight > 0) || refuse(frames);
    ok = ok && decoding_create_image(&frames->decoding, reader.gif->SWidth, reader.gif->SHeight, 8);
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; ok && record != TERMINATE_RECORD_TYPE;) {
        ok = DGifGetRecordType(reader.gif, &record) || refuse(frames);
        if (ok && record == EXTENSION_RECORD_TYPE)
            ok = read_extension(&reader);
        else if (ok && record == IMAGE_DESC_RECORD_TYPE)
            ok = read_image(&reader);
    }
    DGifCloseFile(reader.gif, &fault);
    return ok;
}
