/* All frames in one PNG, row by row, with no gaps. Cells after the last frame are transparent. */
#include "renderer/output/patch.h"

struct sheet {
    struct image image;
    struct png_writer png;
};

void output_sheet_grid(const struct output_plan *plan, int *columns, int *rows) {
    *columns = plan->columns ? plan->columns : (int)ceil(sqrt(plan->frame_count));
    *rows = (plan->frame_count - 1) / *columns + 1;
}

static bool sheet_check(const struct output_plan *plan, const struct limits *limits,
                        struct error *err) {
    int columns, rows;
    output_sheet_grid(plan, &columns, &rows);
    if (output_check_size((int64_t)plan->width * columns, (int64_t)plan->height * rows, limits,
                          "sheet", "use fewer or smaller frames, or change output.columns", err))
        return true;
    error_locate(err, plan->columns ? "output.columns" : "format");
    return false;
}

static bool sheet_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                      struct error *err) {
    struct sheet *sheet = encoder->state;
    struct image *image = &sheet->image;
    const struct frame *frame = &encoder->latest.frame;
    struct patch patch;
    int columns, rows;
    output_sheet_grid(&encoder->plan, &columns, &rows);
    if (!patch_unpack(encoder, piece, &patch, err) || !patch_apply(encoder, &patch, err) ||
        (!image->pixels &&
         !image_create(image, frame->width * columns, frame->height * rows, 8, err)))
        return false;

    size_t stride = (size_t)image->width * 4;
    int x = encoder->step % columns * frame->width, y = encoder->step / columns * frame->height;
    frame_read(frame, frame_whole(frame), (uint8_t *)image->pixels + y * stride + x * 4, stride);
    if (!encoder_at_last_step(encoder))
        return true;

    struct frame whole = {
        image->width, image->height, {0, 0, image->width, image->height}, image->pixels};
    memcpy(whole.ground, image->pixels, sizeof whole.ground); /* any colour that it has will do */
    return png_writer_file(&sheet->png, &whole, (struct png_options){.small = encoder->plan.small},
                           out, err);
}

static void sheet_release(void *state) {
    struct sheet *sheet = state;
    image_release(&sheet->image);
    png_writer_release(&sheet->png);
}

const struct format format_sheet = {
    .mime_type = "image/png",
    .extension = "png",
    .check = sheet_check,
    .pack = patch_pack,
    .add = sheet_add,
    .encoder_bytes = 6,
    .state_size = sizeof(struct sheet),
    .release = sheet_release,
};
