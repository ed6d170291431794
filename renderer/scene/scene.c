#include "renderer/scene/scene.h"

#include "renderer/scene/bindings.h"
#include "renderer/scene/flat.h"
#include "renderer/scene/screen.h"
#include "renderer/scene/spatial.h"

static bool is_spatial(const struct scene *scene) {
    return scene->pipeline->program.kind == PROGRAM_SPATIAL;
}

bool scene_build(struct scene *scene, struct warnings *warnings, struct error *err) {
    enum blend_mode blend = scene->state.blend;
    if ((blend == BLEND_SUB || blend == BLEND_MUL) && !scene->background &&
        scene->staging.background.a == 0)
        warnings_add(warnings, "blend_sub and blend_mul only darken what is behind, and the "
                               "background is transparent; give a background");
    if (is_spatial(scene) ? !spatial_build(scene, warnings, err) : !flat_build(scene, err))
        return false;
    return bindings_create(scene, err) && gl_check("building the scene", err);
}

void scene_release(struct scene *scene) {
    bindings_destroy(scene);
    geometry_release(&scene->tiles);
    screen_release(scene);
}

bool scene_draw(struct scene *scene, int index, struct frame *frame, struct error *err) {
    const struct staging *staging = &scene->staging;
    struct color ground = staging->background.a > 0 ? staging->background : (struct color){0};
    *frame = (struct frame){.width = staging->width,
                            .height = staging->height,
                            .ground = {color_to_byte(ground.r), color_to_byte(ground.g),
                                       color_to_byte(ground.b), color_to_byte(ground.a)},
                            .time = sequence_time(&staging->sequence, index)};
    bool drawn = is_spatial(scene) ? spatial_draw(scene, index, frame, err)
                                   : flat_draw(scene, index, frame, err);
    return loop_watch_check(&scene->pipeline->loop_watch, &scene->pipeline->program, err) && drawn;
}
