#include "renderer/ink/svg/svg_picture.h"

#include "renderer/image/decode.h"
#include "renderer/ink/svg/svg_raster.h"

#include <string.h>

/* Pictures that are turned, cut or several are painted at about their own size, up to this. */
enum { MOST_SIDE = 3000 };

/* The digits of an <image>'s data: URI, or NULL. */
static const char *embedded_digits(const struct svg_node *node) {
    static const char MARKER[] = ";base64,";
    const char *link = svg_is(node, "image") ? svg_attribute(node, "href") : NULL;
    const char *marker = link ? strstr(link, MARKER) : NULL;
    return marker ? marker + strlen(MARKER) : NULL;
}

static bool decode(const struct svg_node *node, struct buffer *picture, struct error *err) {
    if (buffer_append_base64(picture, embedded_digits(node)))
        return true;
    if (picture->failed)
        return fail_memory(err);
    return fail(err, ERR_BAD_FILE,
                "the SVG's <image> on line %d is not base64; send the picture itself as `scan`",
                node->line);
}

static bool load(const struct svg_node *node, int64_t most_pixels, struct image *picture,
                 struct error *err) {
    struct buffer file = {0};
    image_release(picture);
    bool ok =
        decode(node, &file, err) && decode_image(buffer_bytes(&file), most_pixels, picture, err);
    buffer_release(&file);
    return ok;
}

static bool is_blank(const struct image *image) {
    for (size_t i = 3; i < image_size(image); i += 4)
        if (((const uint8_t *)image->pixels)[i])
            return false;
    return true;
}

/* librsvg reads fewer formats than decode_image() does. */
static bool place(struct svg_tree *tree, const struct svg_figures *figures, struct svg_view view,
                  struct image *picture, struct warnings *warnings, struct error *err) {
    struct image placed = {0};
    if (!svg_raster(tree, figures, view, NULL, &placed, err))
        return false;
    if (is_blank(&placed)) {
        warnings_add(warnings, "the SVG's picture cannot be placed as the file says, so it is read "
                               "as it is stored");
        image_release(&placed);
    } else {
        image_release(picture);
        *picture = placed;
    }
    return true;
}

/* Each is decoded first, since the rasteriser has no limit and passes over a bad one in silence. */
bool svg_picture_read(struct svg_tree *tree, const struct svg_figures *figures, int64_t most_pixels,
                      struct image *picture, struct warnings *warnings, struct error *err) {
    int count = 0, side = 0;
    for (const struct svg_node *node = tree->root; node; node = node->next) {
        if (!embedded_digits(node))
            continue;
        if (!load(node, most_pixels, picture, err))
            return false;
        most_pixels -= (int64_t)picture->width * picture->height;
        side = LESSER(side + GREATER(picture->width, picture->height), MOST_SIDE);
        count++;
    }
    struct box box = box_meet(figures->pictures, figures->page);
    if (!count || !isnormal(box_area(box)) || (count == 1 && !figures->has_altered_picture))
        return true;
    return place(tree, figures, svg_view_of(box, side), picture, warnings, err);
}
