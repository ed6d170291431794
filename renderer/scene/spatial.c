#include "renderer/scene/spatial.h"

#include "renderer/scene/bindings.h"
#include "renderer/scene/layers.h"
#include "renderer/scene/screen.h"

#include <cglm/cglm.h>

static void check_view(struct scene *scene, struct warnings *warnings) {
    for (int index = 0; index < scene->staging.sequence.frames; index++) {
        struct pose pose;
        pose_spatial(&pose, &scene->staging, index);
        if (scene->state.moves_vertices || drawn_mesh_screen_box(scene->model, &pose).width)
            return;
    }
    warnings_add(warnings, "the mesh is outside the camera's view in every frame; check "
                           "camera.position, camera.target and model, or leave the camera out");
}

bool spatial_build(struct scene *scene, struct warnings *warnings, struct error *err) {
    check_view(scene, warnings);
    return scene->state.topology != TOPOLOGY_EDGES ||
           geometry_find_edges(&scene->model->geometry, err);
}

static void draw_mesh(struct scene *scene, struct pose *pose) {
    const struct render_state *state = &scene->state;
    static const GLenum depth_tests[] = {[DEPTH_TEST_NEARER] = GL_GEQUAL,
                                         [DEPTH_TEST_FARTHER] = GL_LESS,
                                         [DEPTH_TEST_DISABLED] = GL_ALWAYS};
    pipeline_use(scene->pipeline, pose, scene->uniforms);
    bindings_use(scene);
    layers_set_blend(state->blend);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(depth_tests[state->depth_test]);
    glDepthMask(state->depth_write || pose->prepass);
    gl_switch(GL_CULL_FACE, state->cull != CULL_DISABLED);
    glCullFace(state->cull == CULL_FRONT ? GL_FRONT : GL_BACK);
    /* Clip space has y down, which turns the winding round; a mirroring scale turns it back. */
    glFrontFace(glm_mat4_det(pose->model) < 0 ? GL_CCW : GL_CW);
    geometry_draw(&scene->model->geometry, state->topology);
}

/* The solid parts of a blended mesh hide what is behind them, and show in the depth texture. */
static void draw_prepass(struct scene *scene, const struct target *target, struct pose pose) {
    screen_clear_depth(scene);
    target_bind(target);
    pose.prepass = true;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_mesh(scene, &pose);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    screen_take_depth(scene, target);
}

/* Leaves an 8-bit target bound that holds what was drawn within the box. */
static bool resolve(struct scene *scene, const struct target *drawn, struct rect box,
                    struct error *err) {
    struct target_shape shape = {drawn->shape.width, drawn->shape.height, drawn->shape.format};
    if (drawn->shape.multisampled) {
        const struct target *single = painter_target(scene->painter, shape, err);
        if (!single)
            return false;
        target_resolve(drawn, single, box);
        drawn = single;
    }
    if (shape.format == GL_RGBA8)
        return true;
    shape.format = GL_RGBA8;
    if (!painter_target(scene->painter, shape, err))
        return false;
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.x, box.y, box.width, box.height);
    return painter_copy(scene->painter, drawn->texture, COPY_LINEAR_TO_SRGB,
                        layers_whole_frame(scene), err);
}

bool spatial_draw(struct scene *scene, int index, struct frame *frame, struct error *err) {
    bool antialias = scene->staging.antialias;
    bool linear =
        scene->state.blend != BLEND_DISABLED || (antialias && !scene->state.smooths_in_srgb);
    bool premultiplied = linear || antialias;
    struct pose pose;
    pose_spatial(&pose, &scene->staging, index);
    pose.linear_target = linear;
    frame->box = scene->background || scene->state.moves_vertices || scene->depth.texture
                     ? (struct rect){0, 0, frame->width, frame->height}
                     : drawn_mesh_screen_box(scene->model, &pose);

    struct target_shape shape = {frame->width, frame->height, linear ? GL_RGBA16F : GL_RGBA8,
                                 .has_depth = true, .multisampled = antialias};
    const struct target *target = painter_target(scene->painter, shape, err);
    if (!target || !layers_draw_background(scene, target, frame->box,
                                           (struct layers_encoding){linear, premultiplied}, err))
        return false;
    if (scene->state.depth_prepass)
        draw_prepass(scene, target, pose);
    draw_mesh(scene, &pose);

    enum layers_finish finish = FINISH_NONE;
    if (premultiplied && layers_background_is_opaque(scene))
        finish = FINISH_OPAQUE;
    else if (premultiplied && !linear)
        finish = FINISH_UNPREMULTIPLY;
    return resolve(scene, target, frame->box, err) && layers_read(scene, finish, frame, err);
}
