/* RGBA frames back to back. */
#include "renderer/output/patch.h"

static bool raw_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    struct patch patch;
    if (!patch_unpack(encoder, piece, &patch, err))
        return false;
    frame_append_area(&patch.frame, patch.area, out);
    return true;
}

const struct format format_raw = {
    .mime_type = "application/octet-stream",
    .extension = "raw",
    .takes_range = true,
    .pack = patch_pack,
    .add = raw_add,
};
