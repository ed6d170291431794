#include "renderer/godot/scene/scene_subject.h"

#include "renderer/godot/scene/left_out.h"
#include "renderer/godot/scene/sprite_frames.h"
#include "renderer/godot/scene/viewports.h"
#include "renderer/godot/scene/world_nodes.h"

enum { WINDOW_WIDTH = 1152, WINDOW_HEIGHT = 648 };

struct scene_subject {
    struct subject subject;
    struct scene_node *root;
    struct motion *motion;
    struct world_view view;
    struct viewports viewports;
};

static bool update(struct subject *subject, struct viewport *viewport, struct moment moment,
                   struct error *err) {
    struct scene_subject *self = (struct scene_subject *)subject;
    motion_apply(self->motion, moment);
    viewports_place(&self->viewports, viewport, moment.time);
    return (!subject->has_world || world_nodes_add(&self->view, &viewport->world, err)) &&
           viewports_add(&self->viewports, viewport, moment.time, err);
}

static void release(struct subject *subject) {
    struct scene_node *root = ((struct scene_subject *)subject)->root;
    for (struct scene_node *node = root; node; node = node_next(node, root))
        world_nodes_release(node);
    viewports_release(&((struct scene_subject *)subject)->viewports);
    node_release(root);
}

static bool read_window(struct assets *assets, struct subject *subject, struct error *err) {
    const struct resource *project = NULL;
    if (!resource_project_settings(assets, &project, err))
        return false;
    int width = resource_int(project, "display/window/size/viewport_width", WINDOW_WIDTH);
    int height = resource_int(project, "display/window/size/viewport_height", WINDOW_HEIGHT);
    subject->width = GREATER(width, 1);
    subject->height = GREATER(height, 1);
    return true;
}

/* Its players' clips set the length, or else its longest sprite. */
static void find_length(struct scene_subject *self) {
    double sprites = 0, clips = self->motion->playback.seconds;
    for (struct scene_node *node = self->root; node; node = node_next(node, self->root))
        sprites = fmax(sprites, sprite_frames_seconds(node));
    self->subject.is_animated = motion_moves(self->motion) || sprites > 0;
    self->subject.seconds = clips > 0 ? clips : sprites;
}

static bool load(struct assets *assets, struct scene_subject *self, struct error *err) {
    struct subject *subject = &self->subject;
    if (!read_window(assets, subject, err) || !node_channels_attach(&self->motion->channels, err))
        return false;
    vec2s window = {{(float)subject->width, (float)subject->height}};
    if (!viewports_load(&self->viewports, assets, self->root, window, err))
        return false;
    left_out_warn(self->root, viewports_know, assets->warnings);
    self->view = world_nodes_survey(self->root);
    subject->has_world = self->view.has_nodes;
    subject->has_camera = self->view.camera;
    subject->has_light = self->view.has_light;
    subject->has_environment = self->view.environment;
    if (!subject->has_world && self->view.environment && !self->viewports.first)
        warnings_add(assets->warnings, "a WorldEnvironment is not applied to 2D nodes");
    find_length(self);
    return node_channels_settle(&self->motion->channels, err);
}

struct subject *scene_subject_create(struct assets *assets, struct scene_node *root,
                                     struct motion *motion, struct error *err) {
    struct scene_subject *self = arena_alloc(&assets->arena, 1, sizeof *self);
    if (!self) {
        node_release(root);
        (void)fail_memory(err);
        return NULL;
    }
    *self = (struct scene_subject){{update, release}, root, motion};
    bool ok = load(assets, self, err);
    assets->viewport_texture = NULL;
    if (ok)
        return &self->subject;
    release(&self->subject);
    return NULL;
}
