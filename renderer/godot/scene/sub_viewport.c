#include "renderer/godot/scene/sub_viewport.h"

#include "renderer/godot/scene/world_nodes.h"

#include <cglm/struct.h>

enum { LEAST_SIDE = 2, USUAL_SIDE = 512, MOST_SIDE = 1 << 24 };

struct sub_viewport *sub_viewport_create(struct scene_node *node, struct arena *arena) {
    struct sub_viewport *sub = node->loaded = arena_alloc(arena, 1, sizeof *sub);
    if (!sub)
        return NULL;
    sub->node = node;
    sub->texture.mipmaps = MIPMAPS_NONE;
    sub->viewport.output = &sub->texture;
    world_init(&sub->viewport.world);
    sub_viewport_reset(sub);
    return sub;
}

void sub_viewport_release(struct sub_viewport *sub) {
    canvas_nodes_release(&sub->nodes);
    viewport_release(&sub->viewport);
    texture_release(&sub->texture);
}

void sub_viewport_reset(struct sub_viewport *sub) {
    sub->progress = SUB_VIEWPORT_UNUSED;
    world_clear(&sub->viewport.world);
    canvas_list_clear(&sub->viewport.canvas);
    image_release(&sub->texture.image);
    sub_viewport_resize(sub, canvas_vec2(sub, "size", (vec2s){{USUAL_SIDE, USUAL_SIDE}}));
}

static int whole_side(float side) {
    return (int)fminf(fmaxf(side, LEAST_SIDE), MOST_SIDE);
}

void sub_viewport_resize(struct sub_viewport *sub, vec2s size) {
    sub->viewport.width = sub->texture.image.width = whole_side(size.x);
    sub->viewport.height = sub->texture.image.height = whole_side(size.y);
}

void sub_viewport_place(struct sub_viewport *sub, double time) {
    struct canvas_nodes *nodes = &sub->nodes;
    vec2s pixels = {{(float)sub->viewport.width, (float)sub->viewport.height}};
    vec2s other = canvas_vec2(sub, "size_2d_override", (vec2s){0});
    nodes->size = other.x > 0 && other.y > 0 ? other : pixels;
    nodes->stretch = canvas_bool(sub, "size_2d_override_stretch", false)
                         ? glms_vec2_div(pixels, nodes->size)
                         : glms_vec2_one();
    nodes->snaps_controls = canvas_bool(sub, "gui_snap_controls_to_pixels", true);
    nodes->visibility_layers = canvas_mask(sub->node, "canvas_cull_mask", UINT32_MAX);
    canvas_nodes_set_sampling(nodes, sub->outer_nodes,
                              node_value(sub->node, "canvas_item_default_texture_filter"),
                              node_value(sub->node, "canvas_item_default_texture_repeat"));
    canvas_nodes_place(nodes, time);
}

/* A container has its viewports drawn whatever they say. */
static bool is_updated(const struct sub_viewport *sub) {
    const struct scene_node *parent = sub->node->parent;
    return canvas_bool(sub, "render_target_update_mode", true) ||
           (parent && node_is(parent, "SubViewportContainer"));
}

bool sub_viewport_fill(struct sub_viewport *sub, struct color clear_color, double time,
                       struct error *err) {
    struct viewport *viewport = &sub->viewport;
    struct color ground = is_updated(sub) ? clear_color : (struct color){0};
    ground.a = 1;
    viewport->background = canvas_bool(sub, "transparent_bg", false) ? (struct color){0} : ground;
    viewport->has_world = false;
    if (!is_updated(sub))
        return true;
    struct world_view view = world_nodes_survey(sub->node);
    viewport->has_world = view.camera && !canvas_bool(sub, "disable_3d", false);
    viewport->antialias = canvas_bool(sub, "msaa_3d", false);
    viewport->shares_world = !view.top->parent;
    struct environment *environment = &viewport->world.environment;
    *environment = environment_defaults();
    environment->ambient.is_background = true;
    if (viewport->has_world && !world_nodes_add(&view, &viewport->world, err))
        return false;
    if (viewport->background.a == 0)
        environment->background = BACKGROUND_VIEWPORT;
    return canvas_nodes_add(&sub->nodes, time, &viewport->canvas, err);
}
