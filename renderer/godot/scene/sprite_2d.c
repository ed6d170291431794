/* Sprite2D and AnimatedSprite2D. */
#include "renderer/godot/scene/canvas_quad.h"
#include "renderer/godot/scene/sprite_frames.h"

static struct quad_picture place(const struct canvas_node *self,
                                 const struct canvas_texture *texture, vec4s source) {
    vec2s start = canvas_vec2(self, "offset", (vec2s){0});
    if (canvas_bool(self, "centered", true))
        start = (vec2s){{start.x - source.z / 2, start.y - source.w / 2}};
    return (struct quad_picture){
        texture,
        {{start.x, start.y, source.z, source.w}},
        source,
        {canvas_bool(self, "flip_h", false), canvas_bool(self, "flip_v", false)},
        canvas_bool(self, "region_enabled", false) &&
            canvas_bool(self, "region_filter_clip_enabled", false)};
}

static struct quad_picture picture_of(const struct canvas_node *self, double time) {
    const struct canvas_quad *quad = self->loaded;
    bool is_animated = self->class == &animated_sprite_class;
    const struct canvas_texture *texture =
        canvas_texture_find(quad->textures, is_animated ? sprite_frames_texture(self->node, time)
                                                        : node_value(self->node, "texture"));
    return place(self, texture, sprite_frames_region(self->node, canvas_texture_size(texture)));
}

static bool add(struct canvas_node *self, struct canvas_item item, double time,
                struct canvas_list *list, struct error *err) {
    struct quad_picture picture = picture_of(self, time);
    return !picture.texture || canvas_quad_add(self->loaded, picture, item, list, err);
}

static vec4s anchor_rect(const struct canvas_node *self, double time) {
    return picture_of(self, time).place;
}

static bool load_animated(struct assets *assets, struct canvas_node *self, struct error *err) {
    if (!canvas_quad_load(assets, self, err) || !sprite_frames_load(assets, self->node, err))
        return false;
    struct canvas_quad *quad = self->loaded;
    const struct variant *animations = self->node->loaded;
    for (size_t i = 0; i < variant_length(animations); i++) {
        const struct variant *frames = variant_member(variant_item(animations, i), "frames");
        for (size_t k = 0; k < variant_length(frames); k++)
            if (!canvas_texture_load(assets, variant_member(variant_item(frames, k), "texture"),
                                     &quad->textures, err))
                return false;
    }
    return true;
}

const struct canvas_class sprite_2d_class = {canvas_quad_load, canvas_quad_release, add,
                                             anchor_rect};
const struct canvas_class animated_sprite_class = {load_animated, canvas_quad_release, add,
                                                   anchor_rect};
