/* ColorRect and TextureRect. */
#include "renderer/godot/scene/canvas_quad.h"

#include <cglm/struct.h>

enum expand_mode {
    EXPAND_KEEP_SIZE,
    EXPAND_IGNORE_SIZE,
    EXPAND_FIT_WIDTH,
    EXPAND_FIT_WIDTH_PROPORTIONAL,
    EXPAND_FIT_HEIGHT,
    EXPAND_FIT_HEIGHT_PROPORTIONAL
};

enum stretch_mode {
    STRETCH_SCALE,
    STRETCH_TILE,
    STRETCH_KEEP,
    STRETCH_KEEP_CENTERED,
    STRETCH_KEEP_ASPECT,
    STRETCH_KEEP_ASPECT_CENTERED,
    STRETCH_KEEP_ASPECT_COVERED
};

static bool add_color(struct canvas_node *self, struct canvas_item item, double time,
                      struct canvas_list *list, struct error *err) {
    (void)time;
    vec4s color = canvas_vec4(self, "color", glms_vec4_one());
    glm_vec4_mul(item.modulate, color.raw, item.modulate);
    struct quad_picture picture = {.place = {{0, 0, self->rect.z, self->rect.w}}};
    return canvas_quad_add(self->loaded, picture, item, list, err);
}

const struct canvas_class color_rect_class = {canvas_quad_load, canvas_quad_release, add_color};

static const struct canvas_texture *texture_of(const struct canvas_node *self) {
    const struct canvas_quad *quad = self->loaded;
    return canvas_texture_find(quad->textures, node_value(self->node, "texture"));
}

static vec2s measure(const struct canvas_node *self) {
    vec2s own = canvas_texture_size(texture_of(self));
    if (!texture_of(self))
        return own;
    bool ignores = canvas_bool(self, "ignore_texture_size", canvas_bool(self, "expand", false));
    switch (canvas_int(self, "expand_mode", ignores ? EXPAND_IGNORE_SIZE : EXPAND_KEEP_SIZE)) {
    case EXPAND_KEEP_SIZE:
        return own;
    case EXPAND_FIT_WIDTH:
        return (vec2s){{self->rect.w, 0}};
    case EXPAND_FIT_WIDTH_PROPORTIONAL:
        return (vec2s){{self->rect.w * own.x / own.y, 0}};
    case EXPAND_FIT_HEIGHT:
        return (vec2s){{0, self->rect.z}};
    case EXPAND_FIT_HEIGHT_PROPORTIONAL:
        return (vec2s){{0, self->rect.z * own.y / own.x}};
    default:
        return (vec2s){0};
    }
}

/* The largest of a shape within `room`, which Godot keeps in whole pixels. */
static vec2s fit_within(vec2s shape, vec2s room) {
    vec2s fitted = {{floorf(shape.x * room.y / shape.y), floorf(room.y)}};
    if (fitted.x > room.x)
        fitted = (vec2s){{floorf(room.x), floorf(shape.y * floorf(room.x) / shape.x)}};
    return fitted;
}

static vec4s centered(vec2s size, vec2s room) {
    return (vec4s){{(room.x - size.x) / 2, (room.y - size.y) / 2, size.x, size.y}};
}

static bool add_texture(struct canvas_node *self, struct canvas_item item, double time,
                        struct canvas_list *list, struct error *err) {
    (void)time;
    const struct canvas_texture *texture = texture_of(self);
    if (!texture)
        return true;
    int mode = canvas_int(self, "stretch_mode", STRETCH_SCALE);
    vec2s own = canvas_texture_size(texture), room = {{self->rect.z, self->rect.w}}, size = room;
    if (mode == STRETCH_KEEP || mode == STRETCH_KEEP_CENTERED)
        size = own;
    else if (mode == STRETCH_KEEP_ASPECT || mode == STRETCH_KEEP_ASPECT_CENTERED)
        size = fit_within(own, room);
    struct quad_picture picture = {
        texture,
        {{0, 0, size.x, size.y}},
        {{0, 0, own.x, own.y}},
        {canvas_bool(self, "flip_h", false), canvas_bool(self, "flip_v", false)}};
    if (mode == STRETCH_KEEP_CENTERED || mode == STRETCH_KEEP_ASPECT_CENTERED) {
        picture.place = centered(size, room);
    } else if (mode == STRETCH_KEEP_ASPECT_COVERED) {
        picture.source = centered(glms_vec2_divs(room, fmaxf(room.x / own.x, room.y / own.y)), own);
    } else if (mode == STRETCH_TILE) {
        picture.source = picture.place;
        item.main.repeat = REPEAT_ENABLED;
    }
    return canvas_quad_add(self->loaded, picture, item, list, err);
}

const struct canvas_class texture_rect_class = {canvas_quad_load, canvas_quad_release, add_texture,
                                                .measure = measure};
