/* One frame, whose piece is the whole file. */
#include "renderer/output/format.h"

static bool png_pack(struct packer *packer, const struct output_plan *plan,
                     const struct frame *frame, struct buffer *piece, struct error *err) {
    return png_writer_file(&packer->png, frame, png_options_of_frames(plan), piece, err);
}

static bool png_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                    struct error *err) {
    if (!png_looks_whole(piece, encoder->plan.width, encoder->plan.height))
        return fail_piece(err);
    buffer_append(out, piece.data, piece.size);
    return true;
}

const struct format format_png = {
    .mime_type = "image/png",
    .extension = "png",
    .takes_range = true,
    .check = output_check_one_frame,
    .pack = png_pack,
    .add = png_add,
};
