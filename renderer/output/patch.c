#include "renderer/output/patch.h"

static bool is_update(const struct output_plan *plan, int step) {
    return step > 0 && plan->changing.width && output_compresses(plan);
}

bool patch_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                struct buffer *piece, struct error *err) {
    (void)packer;
    struct frame bare = *frame;
    bare.box = (struct rect){0};
    struct rect box = is_update(plan, frame->step) ? plan->changing : frame_changes(&bare, frame);
    buffer_append(piece, &box, sizeof box);
    buffer_append(piece, frame->ground, sizeof frame->ground);
    return frame_append_area(frame, box, piece) || fail_memory(err);
}

static bool complete(struct encoder *encoder, struct frame *frame, struct error *err) {
    struct kept_frame *whole = &encoder->whole;
    size_t stride = (size_t)frame->width * 4;
    if (!is_update(&encoder->plan, encoder->step))
        return !is_update(&encoder->plan, 1) || frame_keep(whole, frame, frame_whole(frame), err);
    frame_read(frame, frame->box,
               whole->memory.data + (size_t)frame->box.y * stride + (size_t)frame->box.x * 4,
               stride);
    *frame = whole->frame;
    return true;
}

bool patch_unpack(struct encoder *encoder, struct bytes piece, struct frame *frame,
                  struct error *err) {
    const struct output_plan *plan = &encoder->plan;
    struct rect box;
    *frame = (struct frame){.width = plan->width, .height = plan->height};
    if (!bytes_take(&piece, &box, sizeof box) ||
        !bytes_take(&piece, frame->ground, sizeof frame->ground))
        return fail_piece(err);
    if (!rect_is_within(box, plan->width, plan->height) || piece.size != rect_area(box) * 4)
        return fail_piece(err);
    frame->box = box;
    frame->pixels = piece.data;
    return complete(encoder, frame, err);
}
