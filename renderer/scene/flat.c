#include "renderer/scene/flat.h"

#include "renderer/scene/bindings.h"
#include "renderer/scene/layers.h"
#include "renderer/scene/tiles.h"

/* The largest of the main texture's aspect that fits within the margin, centred. */
static struct placement place_rectangle(const struct scene *scene) {
    const struct staging *staging = &scene->staging;
    float width = (float)(staging->width - 2 * staging->margin);
    float height = (float)(staging->height - 2 * staging->margin);
    if (scene->main) {
        float across = (float)scene->main->texture.image.width;
        float down = (float)scene->main->texture.image.height;
        float scale = fminf(width / across, height / down);
        width = across * scale;
        height = down * scale;
    }
    return (struct placement){((float)staging->width - width) / 2,
                              ((float)staging->height - height) / 2, width, height};
}

/* Mipmaps and wrapping read texels far from a pixel's own. */
static bool draws_only_on_ink(const struct scene *scene) {
    if (!scene->main || !scene->state.skips_clear_texels || scene->state.moves_vertices)
        return false;
    const struct texture *main = &scene->main->texture;
    const struct program *program = &scene->pipeline->program;
    for (int i = 0; i < program->sampler_count; i++)
        if (scene->pictures[i] == scene->main &&
            (sampler_filter(&program->samplers[i], main) > FILTER_LINEAR ||
             sampler_repeat(&program->samplers[i], main) == REPEAT_ENABLED))
            return false;
    return true;
}

bool flat_build(struct scene *scene, struct error *err) {
    scene->rectangle = place_rectangle(scene);
    const struct picture *ink = draws_only_on_ink(scene) ? scene->main : NULL;
    struct placement at = scene->rectangle;
    scene->reads_whole_texels = ink && at.width == (float)ink->texture.image.width &&
                                at.x == floorf(at.x) && at.y == floorf(at.y);
    struct mesh mesh = {0};
    bool ok = tiles_build(scene->rectangle, ink, scene->state.has_flat_varyings, &mesh,
                          &scene->tiles_box, err) &&
              geometry_upload(&scene->tiles, &mesh, err);
    mesh_release(&mesh);
    if (scene->background || scene->state.moves_vertices)
        scene->tiles_box = (struct rect){0, 0, scene->staging.width, scene->staging.height};
    return ok;
}

bool flat_draw(struct scene *scene, int index, struct frame *frame, struct error *err) {
    /* One layer over nothing is that layer itself. Unblended, faint colours stay exact. */
    enum blend_mode blend = scene->state.blend;
    bool is_alone = blend == BLEND_MIX && !scene->background && frame->ground[3] == 0;
    bool blends = blend != BLEND_DISABLED && !is_alone;
    enum layers_finish finish = is_alone ? FINISH_CLEAR_BLACK : FINISH_NONE;
    if (blends != layers_background_is_opaque(scene))
        finish = blends ? FINISH_UNPREMULTIPLY : FINISH_OPAQUE;

    struct target_shape shape = {frame->width, frame->height, GL_RGBA8};
    const struct target *target = painter_target(scene->painter, shape, err);
    frame->box = scene->tiles_box;
    if (!target || !layers_draw_background(scene, target, frame->box,
                                           (struct layers_encoding){.premultiplied = blends}, err))
        return false;
    struct pose pose;
    pose_canvas(&pose, &scene->staging, scene->rectangle, index);
    pose.texel_size[0] = scene->main ? 1 / (float)scene->main->texture.image.width : 1;
    pose.texel_size[1] = scene->main ? 1 / (float)scene->main->texture.image.height : 1;
    pipeline_use(scene->pipeline, &pose, scene->uniforms);
    bindings_use(scene);
    layers_set_blend(blends ? blend : BLEND_DISABLED);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    geometry_draw(&scene->tiles, TOPOLOGY_TRIANGLES);
    return layers_read(scene, finish, frame, err);
}

void flat_find_pen(const struct scene *scene, double written, float pen[2]) {
    const struct texture *main = &scene->main->texture;
    size_t low = 0, high = main->pen_count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(main->pen[middle].at <= written ? &low : &high) = middle;
    }
    struct pen_position from = main->pen[low], to = main->pen[high];
    float share = to.at > from.at ? ((float)written - from.at) / (to.at - from.at) : 1;
    share = CLAMPED(share, 0, 1);
    float scale = scene->rectangle.width / (float)main->image.width;
    pen[0] = scene->rectangle.x + (from.x + (to.x - from.x) * share) * scale;
    pen[1] = scene->rectangle.y + (from.y + (to.y - from.y) * share) * scale;
}
