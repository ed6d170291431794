#include "renderer/output/frame.h"

enum { SPAN = 1024 }; /* pixels that are compared at a time */

const uint8_t *frame_box_row(const struct frame *frame, int y) {
    struct rect box = frame->box;
    if (y < box.y || y >= box.y + box.height || !box.width)
        return NULL;
    return frame->pixels + (size_t)(y - box.y) * (size_t)box.width * 4;
}

bool frame_is_blank(const struct frame *frame) {
    /* Pixels that each equal the next are all alike. */
    size_t size = rect_area(frame->box) * 4;
    return size == 0 || (memcmp(frame->pixels, frame->ground, 4) == 0 &&
                         memcmp(frame->pixels, frame->pixels + 4, size - 4) == 0);
}

VECTORISED static void fill(uint8_t *rgba, int count, uint32_t pixel) {
    for (ptrdiff_t i = 0; i < count; i++)
        memcpy(rgba + i * 4, &pixel, 4);
}

void frame_read(const struct frame *frame, struct rect area, uint8_t *rgba, size_t stride) {
    uint32_t ground = pixel_load(frame->ground);
    int left = CLAMPED(frame->box.x - area.x, 0, area.width);
    int right = CLAMPED(frame->box.x + frame->box.width - area.x, 0, area.width);
    for (int y = area.y; y < area.y + area.height; y++, rgba += stride) {
        const uint8_t *row = frame_box_row(frame, y);
        if (!row || left == right) {
            fill(rgba, area.width, ground);
            continue;
        }
        fill(rgba, left, ground);
        memcpy(rgba + left * 4, row + (area.x + left - frame->box.x) * 4,
               (size_t)(right - left) * 4);
        fill(rgba + right * 4, area.width - right, ground);
    }
}

struct rect rect_around(struct rect a, struct rect b) {
    if (!rect_area(a) || !rect_area(b))
        return rect_area(a) ? a : b;
    int x = LESSER(a.x, b.x), y = LESSER(a.y, b.y);
    return (struct rect){x, y, GREATER(a.x + a.width, b.x + b.width) - x,
                         GREATER(a.y + a.height, b.y + b.height) - y};
}

/* The pixels of part of a row: the box's own, or a copy in `room`. */
static const uint8_t *span_pixels(const struct frame *frame, struct rect span, uint8_t *room) {
    if (rect_within(span, frame->box).width == span.width)
        return frame_box_row(frame, span.y) + (span.x - frame->box.x) * 4;
    frame_read(frame, span, room, 0);
    return room;
}

/* The part of one row's `span` that differs. */
VECTORISED static struct rect narrow(struct rect span, const uint8_t *before, const uint8_t *after,
                                     bool losses_only) {
    int first = SPAN, end = 0;
    for (int i = 0; i < span.width; i++) {
        uint32_t old = pixel_load(before + i * 4), new = pixel_load(after + i * 4);
        int differs = -(losses_only ? pixel_is_clear(new) > pixel_is_clear(old) : new != old);
        first = LESSER(first, i | (SPAN & ~differs));
        end = GREATER(end, (i + 1) & differs);
    }
    return end ? (struct rect){span.x + first, span.y, end - first, 1} : (struct rect){0};
}

struct frame_pair {
    const struct frame *before, *after;
    bool losses_only;
    struct rect found;
};

/* Adds to what is found the pixels of row `y` that differ, from `left` up to `right`. */
static void compare(struct frame_pair *frames, int y, int left, int right) {
    uint8_t rooms[2][SPAN * 4];
    for (int x = left; x < right; x += SPAN) {
        struct rect span = {x, y, LESSER(right - x, SPAN), 1};
        const uint8_t *old = span_pixels(frames->before, span, rooms[0]);
        const uint8_t *new = span_pixels(frames->after, span, rooms[1]);
        if (memcmp(old, new, (size_t)span.width * 4) != 0)
            frames->found = rect_around(frames->found, narrow(span, old, new, frames->losses_only));
    }
}

/* From the outside in, so that what lies within the rectangle is never read. */
static struct rect differences(struct frame_pair frames, struct rect area) {
    if (pixel_load(frames.before->ground) == pixel_load(frames.after->ground))
        area = rect_within(area, rect_around(frames.before->box, frames.after->box));
    int top = area.y, bottom = area.y + area.height, right = area.x + area.width;
    while (top < bottom && !frames.found.width)
        compare(&frames, top++, area.x, right);
    while (top < bottom && frames.found.height == 1)
        compare(&frames, --bottom, area.x, right);
    for (int y = top; y < bottom; y++) {
        compare(&frames, y, area.x, frames.found.x);
        compare(&frames, y, frames.found.x + frames.found.width, right);
    }
    return frames.found;
}

struct rect frame_changes(const struct frame *before, const struct frame *after, struct rect area) {
    return differences((struct frame_pair){before, after}, area);
}

struct rect frame_losses(const struct frame *before, const struct frame *after, struct rect area) {
    return differences((struct frame_pair){before, after, .losses_only = true}, area);
}

bool frame_append_area(const struct frame *frame, struct rect area, struct buffer *out) {
    uint8_t *rgba = buffer_reserve(out, rect_area(area) * 4);
    if (!rgba)
        return false;
    frame_read(frame, area, rgba, (size_t)area.width * 4);
    buffer_commit(out, rect_area(area) * 4);
    return true;
}

bool frame_keep(struct kept_frame *kept, const struct frame *frame, struct rect box,
                struct error *err) {
    buffer_clear(&kept->memory);
    if (!frame_append_area(frame, box, &kept->memory))
        return fail_memory(err);
    kept->frame = *frame;
    kept->frame.box = box;
    kept->frame.pixels = kept->memory.data;
    return true;
}
