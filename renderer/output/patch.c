#include "renderer/output/patch.h"

static bool is_update(const struct output_plan *plan, int step) {
    return step > 0 && plan->changing.width && output_compresses(plan);
}

bool patch_pack(struct packer *packer, const struct output_plan *plan, const struct frame *frame,
                struct buffer *piece, struct error *err) {
    (void)packer;
    struct frame bare = *frame;
    bare.box = (struct rect){0};
    struct rect box =
        is_update(plan, frame->step) ? plan->changing : frame_changes(&bare, frame, frame->box);
    buffer_append(piece, &box, sizeof box);
    buffer_append(piece, frame->ground, sizeof frame->ground);
    return frame_append_area(frame, box, piece) || fail_memory(err);
}

bool patch_unpack(const struct encoder *encoder, struct bytes piece, struct patch *patch,
                  struct error *err) {
    const struct output_plan *plan = &encoder->plan;
    struct frame frame = {.width = plan->width, .height = plan->height};
    if (!bytes_take(&piece, &frame.box, sizeof frame.box) ||
        !bytes_take(&piece, frame.ground, sizeof frame.ground) ||
        !rect_is_within(frame.box, plan->width, plan->height) ||
        piece.size != rect_area(frame.box) * 4)
        return fail_piece(err);
    frame.pixels = piece.data;
    *patch =
        (struct patch){frame, is_update(plan, encoder->step) ? frame.box : frame_whole(&frame)};
    return true;
}

struct rect patch_changes(const struct encoder *encoder, const struct patch *patch) {
    return encoder->step ? frame_changes(&encoder->latest.frame, &patch->frame, patch->area)
                         : patch->area;
}

bool patch_apply(struct encoder *encoder, const struct patch *patch, struct error *err) {
    const struct frame *frame = &patch->frame;
    if (!is_update(&encoder->plan, encoder->step))
        return frame_keep(&encoder->latest, frame,
                          is_update(&encoder->plan, 1) ? frame_whole(frame) : frame->box, err);
    size_t stride = (size_t)frame->width * 4;
    uint8_t *corner =
        encoder->latest.memory.data + (size_t)frame->box.y * stride + (size_t)frame->box.x * 4;
    frame_read(frame, frame->box, corner, stride);
    return true;
}
