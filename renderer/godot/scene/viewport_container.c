/* SubViewportContainer. */
#include "renderer/godot/scene/canvas_quad.h"
#include "renderer/godot/scene/sub_viewport.h"

#include <cglm/struct.h>

/* One of its SubViewports. The list of them is the node's `loaded`. */
struct shown {
    struct sub_viewport *sub;
    struct canvas_quad quad;
    struct shown *next;
};

static bool load(struct assets *assets, struct canvas_node *self, struct error *err) {
    struct shown *first = NULL, **link = &first;
    for (struct scene_node *child = self->node->first_child; child; child = child->next_sibling) {
        if (!node_is(child, "SubViewport"))
            continue;
        *link = arena_alloc(&assets->arena, 1, sizeof **link);
        if (!*link)
            return fail_memory(err);
        (*link)->sub = child->loaded;
        link = &(*link)->next;
    }
    self->loaded = first;
    return true;
}

static void release(struct canvas_node *self) {
    for (struct shown *shown = self->loaded; shown; shown = shown->next)
        gpu_copy_release(&shown->quad.mesh.gpu);
}

static vec2s size_of(const struct shown *shown) {
    return (vec2s){{(float)shown->sub->viewport.width, (float)shown->sub->viewport.height}};
}

static bool stretches(const struct canvas_node *self) {
    return canvas_bool(self, "stretch", false);
}

static vec2s measure(const struct canvas_node *self) {
    vec2s least = {0};
    for (const struct shown *shown = self->loaded; shown && !stretches(self); shown = shown->next)
        least = glms_vec2_maxv(least, size_of(shown));
    return least;
}

static void arrange(struct canvas_node *self) {
    float shrink = fmaxf(canvas_float(self, "stretch_shrink", 1), 1);
    for (struct shown *shown = self->loaded; shown && stretches(self); shown = shown->next)
        sub_viewport_resize(shown->sub, (vec2s){{self->rect.z / shrink, self->rect.w / shrink}});
}

static bool add(struct canvas_node *self, struct canvas_item item, double time,
                struct canvas_list *list, struct error *err) {
    (void)time;
    for (struct shown *shown = self->loaded; shown; shown = shown->next) {
        vec2s own = size_of(shown);
        vec2s size = stretches(self) ? (vec2s){{self->rect.z, self->rect.w}} : own;
        struct canvas_texture texture = {.texture = &shown->sub->texture};
        struct quad_picture picture = {&texture, {{0, 0, size.x, size.y}}, {{0, 0, own.x, own.y}}};
        if (!canvas_quad_add(&shown->quad, picture, item, list, err))
            return false;
    }
    return true;
}

const struct canvas_class viewport_container_class = {load, release, add, .measure = measure,
                                                      .arrange = arrange};
