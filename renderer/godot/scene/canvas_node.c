#include "renderer/godot/scene/canvas_node.h"

#include "renderer/godot/material_resource.h"
#include "renderer/godot/scene/instance_uniforms.h"

#include <cglm/struct.h>
#include <fnmatch.h>

static const struct canvas_class plain_class;

static const struct {
    const char *types;
    const struct canvas_class *class;
} classes[] = {
    {"Sprite2D", &sprite_2d_class},
    {"AnimatedSprite2D", &animated_sprite_class},
    {"Polygon2D", &polygon_2d_class},
    {"ColorRect", &color_rect_class},
    {"TextureRect", &texture_rect_class},
    {"SubViewportContainer", &viewport_container_class},
    {"?([HV])BoxContainer", &box_container_class},
    {"GridContainer", &grid_container_class},
    {"@(Margin|Panel)Container", &margin_container_class},
    {"CenterContainer", &center_container_class},
    {"AspectRatioContainer", &aspect_container_class},
    {"@(Node2D|Control|Container|Camera2D|CanvasModulate|BackBufferCopy)", &plain_class},
};

static const char nodes_2d[] = "@(!(NavigationAgent)2D|TileMap?(Layer)|Canvas@(Group|Modulate)|"
                               "BackBufferCopy|TouchScreenButton|ParallaxLayer)";
static const char controls[] =
    "@(Control|*Container|!(TouchScreen)Button|*Rect|*Bar|*Slider|*Separator|*Edit|*Label|Panel|"
    "CheckBox|SpinBox|ItemList|Tree|ColorPicker|Graph*|VideoStreamPlayer|VirtualJoystick)";

static bool matches(const struct scene_node *node, const char *types) {
    return fnmatch(types, node->resource->type, FNM_EXTMATCH) == 0;
}

static const struct canvas_class *class_of(const struct scene_node *node) {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (matches(node, classes[i].types))
            return classes[i].class;
    return NULL;
}

bool canvas_node_is_one(const struct scene_node *node) {
    return matches(node, nodes_2d) || matches(node, controls);
}

bool canvas_node_knows(const struct scene_node *node) {
    return class_of(node) && !node_is(node, "PanelContainer");
}

static bool find_given_material(struct assets *assets, struct canvas_node *self,
                                struct error *err) {
    if (self->parent && canvas_bool(self, "use_parent_material", false)) {
        self->given_material = self->parent->given_material;
        return true;
    }
    bool is_used = self->class->add || self->node->first_child;
    struct material *own = NULL;
    if (is_used && !material_of_value(assets, node_value(self->node, "material"), &own, err))
        return false;
    self->given_material = own && own->program->kind == PROGRAM_CANVAS ? own : NULL;
    return true;
}

static bool load_material(struct assets *assets, struct canvas_node *self, struct error *err) {
    static const struct resource plain = {.type = "CanvasItemMaterial", .path = "", .id = ""};
    if (!find_given_material(assets, self, err))
        return false;
    if (!self->class->add)
        return true;
    self->material = self->given_material;
    if (!self->material && !material_of_resource(assets, &plain, &self->material, err))
        return false;
    self->parameters = instance_uniforms_list(self->node, &assets->arena);
    return (self->parameters &&
            (!*self->parameters || instance_uniforms_unshare(&self->material, &assets->arena))) ||
           fail_memory(err);
}

bool canvas_node_load(struct assets *assets, struct scene_node *node, struct canvas_node *parent,
                      struct canvas_node **out, struct error *err) {
    struct canvas_node *self = *out = arena_alloc(&assets->arena, 1, sizeof *self);
    if (!self)
        return fail_memory(err);
    const struct canvas_class *class = class_of(node);
    *self =
        (struct canvas_node){node, class ? class : &plain_class, matches(node, controls), parent};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = self;
        parent->last_child = self;
    }
    return load_material(assets, self, err) &&
           (!self->class->load || self->class->load(assets, self, err));
}

void canvas_node_release(struct canvas_node *self) {
    if (self->loaded && self->class->release)
        self->class->release(self);
    for (struct canvas_node *child = self->first_child; child; child = child->next_sibling)
        canvas_node_release(child);
}

mat4s canvas_transform(vec2s position, float rotation, vec2s scale, float skew) {
    mat4s transform = glms_mat4_identity();
    transform.col[0] = (vec4s){{cosf(rotation) * scale.x, sinf(rotation) * scale.x}};
    transform.col[1] = (vec4s){{-sinf(rotation + skew) * scale.y, cosf(rotation + skew) * scale.y}};
    transform.col[3] = (vec4s){{position.x, position.y, 0, 1}};
    return transform;
}

float canvas_rotation(const struct scene_node *node) {
    double radians = variant_number(node_value(node, "rotation"), 0);
    const struct variant *degrees = node_value(node, "rotation_degrees");
    return (float)(degrees ? variant_number(degrees, 0) * M_PI / 180 : radians);
}

static mat4s node_2d_local(const struct canvas_node *self) {
    const struct variant *whole = node_value(self->node, "transform");
    if (whole)
        return variant_transform(whole);
    return canvas_transform(canvas_vec2(self, "position", (vec2s){0}), canvas_rotation(self->node),
                            canvas_vec2(self, "scale", glms_vec2_one()),
                            canvas_float(self, "skew", 0));
}

/* A container takes its children's turn and scale away. Only upright Controls are snapped. */
static mat4s control_local(const struct canvas_node *self, bool snaps) {
    float rotation = self->is_arranged ? 0 : canvas_rotation(self->node);
    vec2s scale = self->is_arranged ? glms_vec2_one() : canvas_vec2(self, "scale", glms_vec2_one());
    vec2s ratio = canvas_vec2(self, "pivot_offset_ratio", (vec2s){0});
    vec2s pivot = glms_vec2_add(canvas_vec2(self, "pivot_offset", (vec2s){0}),
                                (vec2s){{ratio.x * self->rect.z, ratio.y * self->rect.w}});
    mat4s local = glms_translate(canvas_transform(pivot, rotation, scale, 0),
                                 (vec3s){{-pivot.x, -pivot.y, 0}});
    for (int axis = 0; axis < 2; axis++) {
        float place = local.raw[3][axis] + self->rect.raw[axis];
        local.raw[3][axis] =
            snaps && fabsf(sinf(4 * rotation)) < 1e-5F ? floorf(place + 0.5F) : place;
    }
    return local;
}

void canvas_node_place(struct canvas_node *self, const struct canvas_node *outside,
                       bool snaps_controls) {
    const struct canvas_node *parent = self->parent ? self->parent : outside;
    mat4s local = self->is_control ? control_local(self, snaps_controls) : node_2d_local(self);
    self->transform = glms_mat4_mul(parent->transform, local);
    self->is_visible = parent->is_visible && canvas_bool(self, "visible", true);
    int filter = canvas_int(self, "texture_filter", 0),
        repeat = canvas_int(self, "texture_repeat", 0);
    self->filter = filter > 0 && filter <= FILTER_LINEAR_MIPMAP_ANISOTROPIC
                       ? (enum texture_filter)filter
                       : parent->filter;
    self->repeat =
        repeat > 0 && repeat <= REPEAT_MIRRORED ? (enum texture_repeat)repeat : parent->repeat;
    for (struct canvas_node *child = self->first_child; child; child = child->next_sibling)
        canvas_node_place(child, outside, snaps_controls);
}
