#include "api/render.h"

#include "api/describe.h"
#include "api/field/json.h"
#include "api/load/assemble.h"
#include "api/load/effect_rules.h"
#include "renderer/output/frame.h"
#include "renderer/program/loop_watch.h"
#include "renderer/scene/flat.h"

enum { CACHE_ENTRIES = 1024 };

struct studio {
    struct limits limits;
    struct cache cache;
    struct painter *painter;
    struct packer *packer;
    int render_count;
};

struct render {
    struct studio *studio;
    const struct effect *effect;
    struct assets assets;
    struct arena values;
    struct scene scene;
    struct output_plan plan;
    struct warnings warnings;
};

struct studio *studio_create(const struct limits *limits, struct error *err) {
    struct studio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        (void)fail_memory(err);
        return NULL;
    }
    studio->limits = *limits;
    studio->painter = painter_create(err);
    studio->packer = packer_create(err);
    if (studio->painter && studio->packer)
        return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(struct studio *studio) {
    if (!studio)
        return;
    cache_trim(&studio->cache, 0, 0);
    painter_destroy(studio->painter);
    packer_destroy(studio->packer);
    free(studio);
}

void studio_rest(struct studio *studio, size_t cache_bytes) {
    cache_trim(&studio->cache, cache_bytes, CACHE_ENTRIES);
    if (studio->render_count == 0)
        painter_trim(studio->painter, true);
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
    render->scene.painter = studio->painter;

    struct job job;
    bool ok = job_read(&job, request, &studio->limits, err) &&
              assets_open_files(&render->assets, job.root, err) &&
              assemble_scene(&job, &render->assets, &render->scene, err);
    ok = assets_close_files(&render->assets, err) && ok;
    render->effect = job.effect;
    render->plan = job.plan;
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
    scene_release(&render->scene);
    assets_release(&render->assets);
    arena_release(&render->values);
    free(render);
    cache_trim(&studio->cache, studio->limits.cache_bytes, CACHE_ENTRIES);
    if (--studio->render_count == 0)
        painter_trim(studio->painter, false);
}

const struct output_plan *render_plan(const struct render *render) {
    return &render->plan;
}

const struct warnings *render_warnings(const struct render *render) {
    return &render->warnings;
}

/* A sequence's warnings have gone out before its frames are drawn, so only a still can say this. */
static void doubt_blank(struct render *render, const struct frame *frame) {
    if (output_step_count(&render->plan) == 1 && render->scene.model && frame_is_blank(frame))
        warnings_add(&render->warnings,
                     "the picture is blank: the mesh may be out of sight, face away or have the "
                     "camera inside it; check model.rotation, model.up and camera");
}

bool render_step(struct render *render, int step, struct buffer *piece, struct error *err) {
    struct scene *scene = &render->scene;
    int index = output_step_frame(&render->plan, step);
    struct frame frame;
    if (!scene_draw(scene, index, &frame, err))
        return false;
    doubt_blank(render, &frame);
    frame.has_pen = scene->main && scene->main->texture.pen_count;
    if (frame.has_pen)
        flat_find_pen(scene, effect_rules_written(render->effect, scene, index), frame.pen);
    return packer_pack(render->studio->packer, &render->plan, &frame, piece, err);
}

/* Where it stands in the first frame, so that a client can orbit from the automatic one. */
static void describe_camera(cJSON *reply, const struct staging *staging) {
    double position[3], target[3];
    animated_at(&staging->camera.position, 0, position);
    animated_at(&staging->camera.target, 0, target);
    cJSON *camera = cJSON_AddObjectToObject(reply, "camera");
    if (camera) {
        cJSON_AddItemToObjectCS(camera, "position", cJSON_CreateDoubleArray(position, 3));
        cJSON_AddItemToObjectCS(camera, "target", cJSON_CreateDoubleArray(target, 3));
    }
}

bool render_inspect(const struct render *render, struct buffer *json, struct error *err) {
    const struct program *program = &render->scene.pipeline->program;
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "width", render->plan.width);
    cJSON_AddNumberToObject(reply, "height", render->plan.height);
    cJSON_AddNumberToObject(reply, "frames", render->plan.frame_count);
    cJSON_AddNumberToObject(reply, "fps", render->plan.fps);
    json_add_text(reply, "format", output_format_names[render->plan.format]);
    describe_program(reply, program);
    if (program->kind == PROGRAM_SPATIAL)
        describe_camera(reply, &render->scene.staging);
    cJSON *glsl = cJSON_AddObjectToObject(reply, "glsl");
    json_add_text(glsl, "vertex", program->vertex_source);
    json_add_text(glsl, "fragment", program->fragment_source);
    cJSON *warnings = cJSON_AddArrayToObject(reply, "warnings");
    for (int i = 0; i < render->warnings.count; i++)
        json_add_text(warnings, NULL, render->warnings.text[i]);
    return json_finish(reply, json, err);
}
