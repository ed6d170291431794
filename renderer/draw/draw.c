#include "renderer/draw/draw.h"

#include "renderer/draw/canvas_pass.h"
#include "renderer/draw/filter.h"
#include "renderer/draw/pipeline.h"
#include "renderer/draw/world_pass.h"
#include "renderer/output/frame.h"

enum { RESTING_BYTES = 4 << 20 };

struct gpu *gpu_create(struct error *err) {
    struct gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        (void)fail_memory(err);
    return gpu;
}

void gpu_destroy(struct gpu *gpu) {
    if (!gpu)
        return;
    targets_trim(&gpu->targets, 0);
    samplers_release(&gpu->samplers);
    filter_release_all(gpu);
    program_release(&gpu->plain_depth);
    buffer_release(&gpu->pixels);
    buffer_release(&gpu->depths);
    free(gpu);
}

void gpu_trim(struct gpu *gpu, bool resting) {
    size_t most_bytes = resting ? RESTING_BYTES : TARGETS_KEPT_BYTES;
    targets_trim(&gpu->targets, most_bytes);
    if (gpu->pixels.capacity > most_bytes / 2)
        buffer_release(&gpu->pixels);
    if (gpu->depths.capacity > most_bytes / 4)
        buffer_release(&gpu->depths);
}

static void forget(void *object) {
    struct viewport_memory *memory = object;
    target_release(&memory->background);
    target_release(&memory->background_screen);
    texture_release(&memory->radiance);
    buffer_release(&memory->radiance_inputs);
    free(memory);
}

static bool draw_viewport(struct draw_state *state, struct frame *frame) {
    struct viewport *viewport = state->viewport;
    if (!viewport->gpu.object)
        viewport->gpu = (struct gpu_copy){calloc(1, sizeof *state->memory), forget};
    state->memory = viewport->gpu.object;
    if (!state->memory)
        return fail_memory(state->err);
    builtins_begin(&state->builtins, viewport, state->moment);
    if ((viewport->has_world && !world_pass_draw(state)) || !canvas_pass_draw(state))
        return false;
    state->memory->has_drawn = true;
    /* Godot's ViewportTextures keep their colours as they were blended. */
    if (viewport->output && state->finish == FINISH_UNPREMULTIPLY)
        state->finish = FINISH_NONE;
    struct color ground = viewport->background.a > 0 ? viewport->background : (struct color){0};
    *frame = (struct frame){.width = viewport->width,
                            .height = viewport->height,
                            .box = state->box,
                            .ground = {color_to_byte(ground.r), color_to_byte(ground.g),
                                       color_to_byte(ground.b), color_to_byte(ground.a)},
                            .time = state->moment.time};
    return readback_frame(&state->gpu->pixels, state->finish, frame, state->err);
}

/* By way of memory, so that it is then a texture like any other: with mipmaps, or as sRGB. */
static bool store(const struct frame *frame, struct texture *texture, struct error *err) {
    struct image *image = &texture->image;
    gpu_copy_release(&texture->gpu);
    image_release(image);
    if (!image_create(image, frame->width, frame->height, 8, err))
        return false;
    frame_read(frame, frame_whole(frame), image->pixels, (size_t)frame->width * 4);
    return true;
}

bool draw_frame(struct gpu *gpu, struct viewport *viewport, struct moment moment,
                struct frame *frame, struct warnings *warnings, struct error *err) {
    for (struct viewport *input = viewport->inputs; input; input = input->next_input)
        if (!draw_frame(gpu, input, moment, frame, warnings, err) ||
            !store(frame, input->output, err))
            return false;
    struct draw_state state = {
        .gpu = gpu, .viewport = viewport, .moment = moment, .warnings = warnings, .err = err};
    bool ok = draw_viewport(&state, frame);
    ok = pipeline_check_loops(state.watched, err) && ok;
    arena_release(&state.arena);
    targets_end_frame(&gpu->targets);
    return ok;
}
