#include "api/render.h"

#include "api/inspect.h"
#include "api/load/assemble.h"
#include "api/load/job_assets.h"
#include "renderer/draw/draw.h"
#include "renderer/output/frame.h"
#include "renderer/program/loop_watch.h"
#include "renderer/scene/stillness.h"

enum { CACHE_ENTRIES = 1024, UNPROVEN_BYTES = 64 << 20 };

struct render_context {
    struct limits limits;
    struct cache cache;
    struct gpu *gpu;
    struct packer *packer;
    int render_count;
};

struct render {
    struct render_context *context;
    struct assets assets;
    struct arena values;
    struct assembly assembly;
    struct warnings warnings;
    /* The one picture of a sequence in which nothing changes, once it is drawn. */
    struct kept_frame still;
    struct buffer still_png;
};

struct render_context *render_context_create(const struct limits *limits, struct error *err) {
    struct render_context *context = calloc(1, sizeof *context);
    if (!context) {
        (void)fail_memory(err);
        return NULL;
    }
    context->limits = *limits;
    context->gpu = gpu_create(err);
    context->packer = packer_create(err);
    if (context->gpu && context->packer)
        return context;
    render_context_destroy(context);
    return NULL;
}

void render_context_destroy(struct render_context *context) {
    if (!context)
        return;
    cache_trim(&context->cache, 0, 0);
    gpu_destroy(context->gpu);
    packer_destroy(context->packer);
    free(context);
}

void render_context_rest(struct render_context *context, size_t cache_bytes) {
    cache_trim(&context->cache, cache_bytes, CACHE_ENTRIES);
    if (context->render_count == 0)
        gpu_trim(context->gpu, true);
}

struct render *render_prepare(struct render_context *context, const struct request *request,
                              struct error *err) {
    struct render *render = calloc(1, sizeof *render);
    if (!render) {
        (void)fail_memory(err);
        return NULL;
    }
    context->render_count++;
    render->context = context;
    render->assets =
        (struct assets){&context->cache, .limits = &context->limits, .warnings = &render->warnings};
    render->assets.driver_cuts_loops = loop_watch_is_needed();

    struct job job;
    bool ok = job_read(&job, request, &context->limits, err) &&
              assets_open_files(&render->assets, job.root, err) &&
              assemble(&job, &render->assets, &render->assembly, err);
    ok = assets_close_files(&render->assets, err) && ok;
    render->values = job.values;
    job.values = (struct arena){0};
    job_release(&job);
    if (ok)
        return render;
    render_destroy(render);
    return NULL;
}

void render_destroy(struct render *render) {
    if (!render)
        return;
    struct render_context *context = render->context;
    assembly_release(&render->assembly);
    cache_trim_unproven(&context->cache, UNPROVEN_BYTES);
    assets_release(&render->assets);
    arena_release(&render->values);
    buffer_release(&render->still.memory);
    buffer_release(&render->still_png);
    free(render);
    cache_trim(&context->cache, context->limits.cache_bytes, CACHE_ENTRIES);
    if (--context->render_count == 0)
        gpu_trim(context->gpu, false);
}

const struct output_plan *render_plan(const struct render *render) {
    return &render->assembly.plan;
}

const struct warnings *render_warnings(const struct render *render) {
    return &render->warnings;
}

/* A sequence's warnings have gone out before its frames are drawn, so only a still can say this. */
static void warn_if_blank(struct render *render, const struct frame *frame) {
    const struct assembly *assembly = &render->assembly;
    bool is_scene = assembly->tree.root != NULL;
    if (output_step_count(&assembly->plan) > 1 ||
        !(is_scene || assembly->scene.subject->has_world) || !frame_is_blank(frame))
        return;
    if (is_scene)
        warnings_add(&render->warnings,
                     "the picture is blank: the scene's scripts are not run, and its nodes may be "
                     "hidden or out of sight; try camera.fill in 2D, or camera.orbit in 3D");
    else
        warnings_add(&render->warnings,
                     "the picture is blank: the mesh may be out of sight, face away or have the "
                     "camera inside it; check model.rotation, model.up and camera");
}

static bool keep_if_still(struct render *render, struct frame *frame, struct error *err) {
    const struct assembly *assembly = &render->assembly;
    if (output_step_count(&assembly->plan) == 1 || assembly->tree.root ||
        !stillness_of_scene(&assembly->scene))
        return true;
    frame->shared_png = &render->still_png;
    return frame_keep(&render->still, frame, frame->box, err);
}

static bool draw_scene(struct render *render, int index, struct frame *frame, struct error *err) {
    struct scene *scene = &render->assembly.scene;
    struct moment moment = scene_moment(scene, index);
    if (render->still.frame.width) {
        *frame = render->still.frame;
        frame->time = moment.time;
        return true;
    }
    if (!scene_update(scene, index, err) ||
        !draw_frame(render->context->gpu, &scene->viewport, moment, frame, &render->warnings, err))
        return false;
    warn_if_blank(render, frame);
    frame->has_pen =
        scene->subject->find_pen && scene->subject->find_pen(scene->subject, moment, frame->pen);
    return keep_if_still(render, frame, err);
}

bool render_step(struct render *render, int step, struct buffer *piece, struct error *err) {
    const struct output_plan *plan = &render->assembly.plan;
    struct stack *stack = &render->assembly.stack;
    int index = output_step_frame(plan, step);
    struct frame frame;
    if (stack->count
            ? !stack_draw(stack, render->context->gpu, index, &frame, &render->warnings, err)
            : !draw_scene(render, index, &frame, err))
        return false;
    frame.step = step;
    return packer_pack(render->context->packer, plan, &frame, piece, err);
}

bool render_inspect(const struct render *render, struct buffer *json, struct error *err) {
    return inspect_write(&render->assembly, &render->warnings, json, err);
}
