#include "renderer/layers/stack.h"

#include "renderer/layers/composite.h"

struct drawing_run {
    struct stack *stack;
    struct gpu *gpu;
    struct rect area; /* that is made anew */
    struct warnings *warnings;
    struct error *err;
};

void stack_build(struct stack *stack) {
    const struct staging *staging = &stack->background->staging;
    struct rect whole = {0, 0, staging->width, staging->height};
    uint64_t changes = 0;
    stack->area = stack->background->backdrop ? whole : (struct rect){0};
    stack->changing = texture_plays(stack->background->backdrop) ? whole : (struct rect){0};
    for (int i = 0; i < stack->count; i++) {
        struct layer *layer = &stack->layers[i];
        struct rect box = rect_within(layer->box, whole);
        bool is_over_change = layer->is_in_place && rect_within(box, stack->changing).width;
        layer->changes = !layer->is_still || layer->first_frame > 0 ||
                         layer->opacity.key_count > 1 || (layer->inputs & changes) ||
                         is_over_change;
        changes |= (uint64_t)layer->changes << i;
        /* One that is drawn in place needs all that is under it, whether it is seen or not. */
        if (!layer->is_visible && !layer->is_in_place)
            continue;
        stack->area = rect_around(stack->area, box);
        if (layer->changes)
            stack->changing = rect_around(stack->changing, box);
    }
}

void stack_release(struct stack *stack) {
    for (struct layer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        scene_release(layer->scene);
        texture_release(&layer->under);
        texture_release(&layer->picture);
        buffer_release(&layer->kept.memory);
    }
    buffer_release(&stack->ground.memory);
    buffer_release(&stack->picture.memory);
}

static struct layer_state state_at(const struct stack *stack, const struct layer *layer,
                                   int index) {
    const struct sequence *job = &stack->background->staging.sequence;
    const struct sequence *own = &layer->scene->staging.sequence;
    int frame = LESSER(index % job->frames - layer->first_frame, own->frames - 1);
    if (frame < 0)
        return (struct layer_state){-1};
    double opacity = animated_number(&layer->opacity, sequence_u(own, frame));
    return (struct layer_state){layer->is_still ? 0
                                                : sequence_view(job, index) * own->frames + frame,
                                layer->is_visible ? (float)CLAMPED(opacity, 0, 1) : 0};
}

/* Marks the layers whose pixels are out of date, and says whether the picture is. */
static bool find_stale(struct stack *stack, int index) {
    bool differs = !stack->is_drawn || texture_plays(stack->background->backdrop);
    uint64_t stale = 0;
    for (int i = 0; i < stack->count; i++) {
        struct layer *layer = &stack->layers[i];
        struct layer_state state = state_at(stack, layer, index);
        layer->is_stale = !stack->is_drawn || state.frame != layer->state.frame ||
                          (layer->inputs & stale) ||
                          (layer->is_in_place && layer->changes && differs);
        stale |= (uint64_t)layer->is_stale << i;
        differs |= layer->is_stale || state.opacity != layer->state.opacity;
        layer->state = state;
    }
    return differs;
}

static uint8_t *pixel_at(const struct kept_frame *kept, int x, int y) {
    struct rect box = kept->frame.box;
    return kept->memory.data + ((size_t)(y - box.y) * (size_t)box.width + (size_t)(x - box.x)) * 4;
}

/* `area` is in the frame's pixels, where the texture's corner is at `corner`. */
static void fill_texture(struct texture *texture, const struct frame *frame, struct rect area,
                         struct rect corner) {
    gpu_copy_release(&texture->gpu);
    if (area.width)
        frame_read(frame, area, image_pixel(&texture->image, area.x - corner.x, area.y - corner.y),
                   (size_t)texture->image.width * 4);
}

static bool draw_scene(const struct drawing_run *run, struct scene *scene, int index,
                       struct kept_frame *kept) {
    struct frame frame;
    return scene_update(scene, index, run->err) &&
           draw_frame(run->gpu, &scene->viewport, scene_moment(scene, index), &frame, run->warnings,
                      run->err) &&
           frame_keep(kept, &frame, frame.box, run->err);
}

static bool redraw(const struct drawing_run *run, struct layer *layer) {
    const struct frame *so_far = &run->stack->picture.frame;
    struct rect own = {0, 0, layer->box.width, layer->box.height};
    layer->kept.frame = (struct frame){own.width, own.height};
    if (layer->state.frame >= 0 && layer->is_in_place)
        fill_texture(&layer->under, so_far, rect_within(layer->box, frame_whole(so_far)),
                     layer->box);
    /* What drawing has kept of its background may be made of other layers. */
    if (layer->is_in_place || layer->inputs)
        gpu_copy_release(&layer->scene->viewport.gpu);
    if (layer->state.frame >= 0 && !draw_scene(run, layer->scene, layer->state.frame, &layer->kept))
        return false;
    if (layer->picture.image.pixels)
        fill_texture(&layer->picture, &layer->kept.frame, own, own);
    return true;
}

static void lay_on(const struct drawing_run *run, const struct layer *layer) {
    struct rect drawn = layer->kept.frame.box;
    drawn.x += layer->box.x;
    drawn.y += layer->box.y;
    struct rect area = rect_within(drawn, run->area);
    for (int y = area.y; y < area.y + area.height && layer->state.opacity > 0; y++)
        (layer->is_in_place ? composite_mix : composite_over)(
            pixel_at(&run->stack->picture, area.x, y),
            pixel_at(&layer->kept, area.x - layer->box.x, y - layer->box.y), (size_t)area.width,
            layer->state.opacity);
}

static bool lay_ground(const struct drawing_run *run, int index) {
    struct stack *stack = run->stack;
    if ((!stack->is_drawn || texture_plays(stack->background->backdrop)) &&
        !draw_scene(run, stack->background, index, &stack->ground))
        return false;
    if (!stack->is_drawn)
        return frame_keep(&stack->picture, &stack->ground.frame, stack->area, run->err);
    if (run->area.width)
        frame_read(&stack->ground.frame, run->area,
                   pixel_at(&stack->picture, run->area.x, run->area.y),
                   (size_t)stack->area.width * 4);
    return true;
}

static bool compose(const struct drawing_run *run, int index) {
    const struct stack *stack = run->stack;
    if (!lay_ground(run, index))
        return false;
    for (struct layer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        if (layer->is_stale && !redraw(run, layer))
            return false;
        lay_on(run, layer);
    }
    return true;
}

/* That of the last layer that has started, of those with handwriting. */
static void find_pen(const struct stack *stack, struct frame *frame) {
    for (struct layer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        const struct subject *subject = layer->scene->subject;
        if (layer->state.frame < 0 || !subject->find_pen ||
            !subject->find_pen(subject, scene_moment(layer->scene, layer->state.frame), frame->pen))
            continue;
        frame->has_pen = true;
        frame->pen[0] += (float)layer->box.x;
        frame->pen[1] += (float)layer->box.y;
    }
}

bool stack_draw(struct stack *stack, struct gpu *gpu, int index, struct frame *frame,
                struct warnings *warnings, struct error *err) {
    struct drawing_run run = {stack, gpu, stack->is_drawn ? stack->changing : stack->area, warnings,
                              err};
    stack->is_drawn = !find_stale(stack, index) || compose(&run, index);
    *frame = stack->picture.frame;
    frame->time = scene_moment(stack->background, index).time;
    frame->has_pen = false;
    find_pen(stack, frame);
    return stack->is_drawn;
}
