#include "api/render.h"

#include "api/inspect.h"
#include "api/load/assemble.h"
#include "api/load/job_assets.h"
#include "renderer/draw/draw.h"
#include "renderer/output/frame.h"
#include "renderer/program/loop_watch.h"

enum { CACHE_ENTRIES = 1024 };

struct studio {
    struct limits limits;
    struct cache cache;
    struct gpu *gpu;
    struct packer *packer;
    int render_count;
};

struct render {
    struct studio *studio;
    struct assets assets;
    struct arena values;
    struct assembly assembly;
    struct warnings warnings;
};

struct studio *studio_create(const struct limits *limits, struct error *err) {
    struct studio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        (void)fail_memory(err);
        return NULL;
    }
    studio->limits = *limits;
    studio->gpu = gpu_create(err);
    studio->packer = packer_create(err);
    if (studio->gpu && studio->packer)
        return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(struct studio *studio) {
    if (!studio)
        return;
    cache_trim(&studio->cache, 0, 0);
    gpu_destroy(studio->gpu);
    packer_destroy(studio->packer);
    free(studio);
}

void studio_rest(struct studio *studio, size_t cache_bytes) {
    cache_trim(&studio->cache, cache_bytes, CACHE_ENTRIES);
    if (studio->render_count == 0)
        gpu_trim(studio->gpu, true);
}

struct render *render_prepare(struct studio *studio, const struct request *request,
                              struct error *err) {
    struct render *render = calloc(1, sizeof *render);
    if (!render) {
        (void)fail_memory(err);
        return NULL;
    }
    studio->render_count++;
    render->studio = studio;
    render->assets =
        (struct assets){&studio->cache, .limits = &studio->limits, .warnings = &render->warnings};
    render->assets.driver_cuts_loops = loop_watch_is_needed();

    struct job job;
    bool ok = job_read(&job, request, &studio->limits, err) &&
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
    struct studio *studio = render->studio;
    assembly_release(&render->assembly);
    assets_release(&render->assets);
    arena_release(&render->values);
    free(render);
    cache_trim(&studio->cache, studio->limits.cache_bytes, CACHE_ENTRIES);
    if (--studio->render_count == 0)
        gpu_trim(studio->gpu, false);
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
    if (output_step_count(&assembly->plan) == 1 && assembly->scene.subject->has_world &&
        frame_is_blank(frame))
        warnings_add(&render->warnings,
                     "the picture is blank: the mesh may be out of sight, face away or have the "
                     "camera inside it; check model.rotation, model.up and camera");
}

static bool draw_scene(struct render *render, int index, struct frame *frame, struct error *err) {
    struct scene *scene = &render->assembly.scene;
    struct moment moment = scene_moment(scene, index);
    if (!scene_update(scene, index, err) ||
        !draw_frame(render->studio->gpu, &scene->viewport, moment, frame, &render->warnings, err))
        return false;
    warn_if_blank(render, frame);
    frame->has_pen =
        scene->subject->find_pen && scene->subject->find_pen(scene->subject, moment, frame->pen);
    return true;
}

bool render_step(struct render *render, int step, struct buffer *piece, struct error *err) {
    const struct output_plan *plan = &render->assembly.plan;
    struct stack *stack = &render->assembly.stack;
    int index = output_step_frame(plan, step);
    struct frame frame;
    if (stack->count
            ? !stack_draw(stack, render->studio->gpu, index, &frame, &render->warnings, err)
            : !draw_scene(render, index, &frame, err))
        return false;
    frame.step = step;
    return packer_pack(render->studio->packer, plan, &frame, piece, err);
}

bool render_inspect(const struct render *render, struct buffer *json, struct error *err) {
    return inspect_write(&render->assembly, &render->warnings, json, err);
}
