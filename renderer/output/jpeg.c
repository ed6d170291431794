/* One frame on the matte, whose piece is the whole file. */
#include "renderer/output/format.h"
#include "renderer/output/frame.h"
#include "renderer/output/matte.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
// After stdio.h, whose types it uses.
#include <jpeglib.h>

enum { FULL_CHROMA_QUALITY = 90, BLOCK_BYTES = 1 << 16 };

struct writer {
    struct jpeg_compress_struct library;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf on_error;
    struct buffer *out;
};

/* With valid sizes and settings, libjpeg fails only for want of memory. */
static void give_up(j_common_ptr library) {
    longjmp(((struct writer *)library)->on_error, 1);
}

static void begin_block(j_compress_ptr library) {
    struct writer *writer = (struct writer *)library;
    writer->destination.next_output_byte = buffer_reserve(writer->out, BLOCK_BYTES);
    writer->destination.free_in_buffer = BLOCK_BYTES;
    if (writer->out->failed)
        give_up((j_common_ptr)library);
}

static boolean next_block(j_compress_ptr library) {
    buffer_commit(((struct writer *)library)->out, BLOCK_BYTES);
    begin_block(library);
    return TRUE;
}

static void end_block(j_compress_ptr library) {
    struct writer *writer = (struct writer *)library;
    buffer_commit(writer->out, BLOCK_BYTES - writer->destination.free_in_buffer);
}

static void configure(struct jpeg_compress_struct *library, const struct output_plan *plan) {
    int quality = output_quality(plan);
    library->image_width = plan->width;
    library->image_height = plan->height;
    library->input_components = 4;
    library->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(library);
    jpeg_set_quality(library, quality, TRUE);
    /* Halved chroma smears thin coloured ink. */
    if (quality >= FULL_CHROMA_QUALITY)
        library->comp_info[0].h_samp_factor = library->comp_info[0].v_samp_factor = 1;
    if (plan->small)
        jpeg_simple_progression(library);
}

static bool compress(struct writer *writer, const struct output_plan *plan,
                     const struct frame *frame, uint8_t *row) {
    if (setjmp(writer->on_error))
        return false;
    jpeg_create_compress(&writer->library);
    writer->library.dest = &writer->destination;
    configure(&writer->library, plan);
    jpeg_start_compress(&writer->library, TRUE);
    for (int y = 0; y < frame->height; y++) {
        frame_read(frame, (struct rect){0, y, frame->width, 1}, row, 0);
        matte_apply(plan->matte, row, frame->width);
        jpeg_write_scanlines(&writer->library, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&writer->library);
    return true;
}

static bool jpeg_pack(struct packer *packer, const struct output_plan *plan,
                      const struct frame *frame, struct buffer *piece, struct error *err) {
    struct writer writer = {.destination = {NULL, 0, begin_block, next_block, end_block},
                            .out = piece};
    writer.library.err = jpeg_std_error(&writer.errors);
    writer.errors.error_exit = give_up;
    buffer_clear(&packer->rows);
    uint8_t *row = buffer_reserve(&packer->rows, (size_t)frame->width * 4);
    bool ok = row && compress(&writer, plan, frame, row);
    jpeg_destroy_compress(&writer.library);
    return ok || fail_memory(err);
}

static bool jpeg_add(struct encoder *encoder, struct bytes piece, struct buffer *out,
                     struct error *err) {
    (void)encoder;
    if (!bytes_start_with(piece, "\xff\xd8\xff") ||
        memcmp(piece.data + piece.size - 2, "\xff\xd9", 2) != 0)
        return fail_piece(err);
    buffer_append(out, piece.data, piece.size);
    return true;
}

const struct format format_jpeg = {
    .mime_type = "image/jpeg",
    .extension = "jpg",
    .takes_range = true,
    .check = output_check_one_frame,
    .pack = jpeg_pack,
    .add = jpeg_add,
};
